## Things on a page

kind-button = button
kind-link = link
kind-checkbox = checkbox
kind-switch = switch
kind-option = option
kind-list = list
kind-search-box = search box
kind-field = field
kind-slider = slider
kind-tab = tab
kind-menu-item = menu item
kind-section = section
kind-picture = picture
kind-item = item
the-unlabelled = the unlabelled { $kind }
the-page = the page
quoted = “{ $words }”
by-row = { $target } by “{ $row }”

## Steps. A target comes with its own quotation marks.

step-open = Go to { $page }
step-open-unnamed = Go to the page where the task continues
step-click = Press { $target }
step-double-click = Double-click { $target }
step-set = Set { $target }
step-set-value = Set { $target } to “{ $value }”
step-type = Fill in { $target }
step-type-value = Type “{ $value }” in { $target }
step-choose = Choose from { $target }
step-choose-value = Choose “{ $value }” from { $target }
step-upload = Choose a file for { $target }
step-upload-value = Choose the file “{ $value }” for { $target }
step-select = Select { $target }
step-tick = Tick { $target }
step-untick = Untick { $target }
step-switch-on = Switch on { $target }
step-switch-off = Switch off { $target }
step-key = Press the { $key } key
step-scroll = Scroll on until more appears
step-switch = Switch to the tab with { $page }
step-close = Close the tab with { $page }
step-look = Look at { $target }
step-unheard = Do this part yourself, in { $target }
step-read = Take note

## Walkthroughs

tour-of-page = A tour of this page
walkthrough-nothing = This page has no landmarks or actions to show. Ask for what you are looking for.
walkthrough-planning = Working out the next step…
walkthrough-step = Step { $step }
walkthrough-step-of = Step { $step } of { $steps }
walkthrough-next = Next
walkthrough-done = Done
walkthrough-copy = Copy
walkthrough-copy-refused = Copy it in the panel
walkthrough-reveal = Take me there
walkthrough-dismiss = End the walkthrough
walkthrough-seeking = Waiting for it to appear…
walkthrough-lost = The guide can’t find it on this page. Do it yourself if you see it, then press Next.
walkthrough-lost-elsewhere = The guide can’t find it here. This step was recorded at { $page }
walkthrough-elsewhere = Check that this is the right page. The step was recorded at { $page }
walkthrough-other-values = This page is like that one, but shows another record or search. Press Next to do the task here.
walkthrough-unsure = Several things here look like it. Choose the one that fits.
walkthrough-set-already = It’s already set that way, so you can go on.
walkthrough-adapted = The page has changed since this was recorded. This is the model’s best match.
walkthrough-gap = Just before this, the author was on a page that wasn’t recorded.
walkthrough-hover = Move the pointer over the highlighted part, and it will appear.
walkthrough-unheard = What the author did in there wasn’t recorded. Press Next when you have done it.
walkthrough-in-frame = This step is in a part of the page that comes from another site. Allow that site in the panel to follow it there.
walkthrough-complete = That’s all the steps
walkthrough-no-more = No further step
walkthrough-stopped = The walkthrough has stopped
walkthrough-over-cap = A walkthrough ends after { $steps } steps or { $minutes } minutes. Give the goal again to go on from here.
walkthrough-not-revised = The model’s answer wasn’t a change that can be made. Steps can be dropped or reordered, and values given.
tour-stop-navigation = Navigation
tour-stop-tabs = Tabs
tour-stop-toolbar = Toolbar
tour-stop-main = The main part of the page
tour-stop-form = A form
tour-stop-aside = Side column
tour-stop-table = A table
tour-stop-search = Search
tour-stop-named = { $title }: { $name }
tour-stop-leads-to = It leads to: { $examples }
tour-stop-holds = In here: { $examples }
tour-stop-columns = Its columns: { $examples }
tour-stop-search-body = Type here to look something up.
tour-stop-action = This { $kind } is one of the page’s main actions.

## The practice tour

practice-tour = Practice tour
practice-open-title = Open the delivery details
practice-open-body = Press the highlighted row. I only point: every press is yours.
practice-name-title = Type any name
practice-name-body = Then press Tab. I notice that you typed, never what.
practice-gift-title = Tick the box
practice-gift-body = When you do a step, I move on by myself.
practice-save-title = Save the changes
practice-save-body = If the button is out of sight, press “Take me there”.
practice-complete = Now go to any site, press the toolbar button, and ask where something is.

## Recording

recorder-title = Recording
recorder-full-title = Recording is full
recorder-steps = { $steps ->
    [one] { $steps } step
   *[other] { $steps } steps
}
recorder-stop = Stop
recorder-move = Move
recorder-full = A recording holds up to { $steps } steps. Stop this one and start another.
recorder-paused = This tab isn’t shared, so nothing is being recorded. { $press }
recorder-busy = A task is being recorded. Stop that first.
recorder-nothing = Nothing was recorded. Press Record, do the task on the page, then press Stop.
share-first = This tab isn’t shared. { $press }

## Steps that delete, pay or send

risk-deletes = Careful: this step deletes something.
risk-pays = Careful: this step pays or moves money.
risk-sends = Careful: this step sends something.
review-risks-title = A script stops before these steps
review-risks-allow = Let a script perform them

## What a file could not carry over

file-hidden-address = Part of the address of step { $step } was hidden. The script stops until { $name } has that value, or you complete the step’s address.
file-token-left-out = The address of step { $step } had a token, which was left out. Add it in the file if the page needs it.
file-stops-before = Step { $step } deletes, pays or sends, so the script stops before it. To allow that, turn on “Let a script perform them”.
file-not-unique = Only its place told the element of step { $step } from others. The step fails if there are several.
file-key-dropped = Step { $step } is a key, or a key held down, that a guide can’t show. It was left out, so check the task.
file-item-dropped = One item was left out. { $why }

journey-arrived = This is it: “{ $name }”
journey-guess = This may be it: “{ $name }”
journey-way = Probably under “{ $name }”
journey-press = Open it, and the guide will look there.
journey-hover = Move the pointer over it, and the guide will look there.
journey-search = Search for “{ $words }”
journey-search-advice = Type that here, and press Enter.
journey-back = Go back a page
journey-back-advice = It doesn’t seem to be here. Press the browser’s Back button: “{ $name }” looked likelier.
journey-not-found = I can’t find it in this app
journey-tried = Tried: { $places }
journey-there = You’re there
journey-not-this = Not this
journey-keep-looking = Keep looking
journey-harmful = The model suggests “{ $name }”
journey-harmful-advice = That changes something, so the guide won’t lead you through it. Press it yourself only if you mean to, then press Next.
walkthrough-detour = It isn’t in view. Probably under: { $route }
