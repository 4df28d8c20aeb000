## Copying, and saying whether it worked.

panel-copied = Copied
panel-not-copied = Chrome did not allow the copy. Try it again.

## The bottom of the panel: the question box, the talk button and any notice.

panel-goal-placeholder = What do you want to do?
panel-question-placeholder = Where do I…?
panel-halt = Stop (Esc)
panel-send = Send
panel-question = Your question
panel-talk-send = Send what you said
panel-talk = Ask by voice
panel-mode-ask = Ask
panel-mode-find = Find
panel-mode-walkthrough = Walkthrough
panel-screenshots = Send a screenshot with each question
panel-mode = Mode
panel-voice-starting = Opening the microphone…
panel-voice-listening = Listening…
panel-voice-transcribing = Working out your words…
panel-cancel = Cancel
panel-cancel-key = Cancel (Esc)
panel-notice-dismiss = Dismiss this notice

## Saving an export, and choosing a file to import.

panel-close = Close
panel-file-ready = { $name } is ready
panel-file-save = Save the file
panel-copy = Copy
panel-import = Import a file
panel-export-all = Export all notes and recordings

## The side panel, the wizard and the practice page. Each draws the overlay's view and sends intents,

panel-name = Browser Guide
wizard-title = Welcome to Browser Guide
practice-title = Practice page · Browser Guide

## What was asked on this site on earlier visits.

panel-remembered = Earlier on this site
panel-forget-site = Forget this site

## The form for a note or a drawing that is being made or changed.

panel-drawing = Drawing
panel-draft-comment = Comment
panel-note = Note
panel-draft-text = What it says
panel-condition-wait-fault = Give the wait as a whole number of seconds, or leave it empty.
panel-shape-circle = Circle
panel-shape-box = Box
panel-shape-arrow = Arrow
panel-shape-pen = Pen
panel-colour-red = Red
panel-colour-orange = Orange
panel-colour-green = Green
panel-colour-blue = Blue
panel-draw-now = Draw on the page. The page itself feels none of it.
panel-stroke-count =
    { $count ->
        [one] { $count } stroke
       *[other] { $count } strokes
    }
panel-shape = Shape
panel-colour = Colour
panel-picking = Press an element on the page…
panel-no-element = No element
panel-pick = Pick an element on the page
panel-pick-none = Use no element
panel-draft-find = Or name it, and press Enter
panel-draft-find-example = The Save button
panel-look-pin = Pin
panel-look-outline = Outline
panel-look-notice = Notice
panel-look-cue = Button
panel-look = Show it as
panel-cue-ask = Asks
panel-cue-walkthrough = Starts a tour
panel-cue-signal = Signals an agent
panel-cue-question = The question
panel-cue-subject = A recording’s title, or a goal
panel-cue-subject-empty = Empty for a tour of the page
panel-cue-signal-about = A coding agent that reads your notes sees each press.
panel-cue = When pressed, it
panel-scope-page = This page
panel-scope-site = This site
panel-scope-pattern = Pages that match
panel-scope-kept = All kept sites
panel-scope-pattern-text = Address, with * for anything
panel-scope = Show it on
panel-condition-url = The address contains
panel-condition-present = This element is there
panel-condition-absent = This element is not there
panel-condition-wait = Seconds to wait for its elements
panel-condition-wait-empty = No limit
panel-conditions = Only when…

## The elements of the page that can be operated.

panel-element-unlabelled = No label
panel-no-elements = The guide sees nothing to operate on this page.
panel-elements-about = Choose one, and a beacon lands on it.
panel-elements-left-out = Not listed: { $count } more. Find can point at those too.
panel-elements = Elements on this page

## The list of notes, and what can be taken from a page for an AI.

panel-note-add = Add note
panel-note-draw = Draw
panel-copy-for-ai = Copy for AI
panel-copy-image = Copy image
panel-list-elements = List elements
panel-sharing-notes = Sharing
panel-share-agents = Share with agents
panel-share-agents-about = Coding agents on this computer can then read your notes and recordings, even after the tab closes.
panel-no-notes = No notes yet
panel-no-notes-advice = Pin a note to anything on a page, or draw on it. It is there again when you come back.
panel-notes-here = On this page
panel-notes-elsewhere = On other pages
panel-note-lost = Its element cannot be found on this page.
panel-note-withheld = Hidden until its conditions hold.
panel-note-show = Show
panel-note-press = Press

## A screenshot with the notes on it, which waits for the user's word.

panel-image-taking = Taking the picture…
panel-image = Image of this page
panel-image-picture = The page, with your notes and drawings on it
panel-image-share = Share it with agents
panel-image-about = Look it over first: anything that you can see here goes with it.

## The side panel's layout, and the way between its places.

panel-guide = Guide
panel-notes = Notes
panel-recordings = Recordings
panel-undo = Undo

## The pretend shop that the practice tour runs on. The tour finds its controls by their markers.

practice-member = Membership
practice-member-value = Tea club
practice-currency = Currency
practice-currency-value = Euro
practice-mugs = Two blue mugs
practice-on-its-way = On its way
practice-teapot = A small teapot
practice-delivered = Delivered
practice-tea = Jasmine tea
practice-news = New teas
practice-monthly = Once a month
practice-offers = Offers
practice-never = Never
practice-profile = Profile
practice-orders = Recent orders
practice-letters = Letters from us
practice-shop = The Pretend Shop
practice-about = A page to practise on. Nothing here is real, or kept.
practice-heading = Your settings
practice-delivery = Delivery
practice-name = Name on the parcel
practice-gift = Wrap it as a gift
practice-save = Save changes
practice-saved = Saved (only pretend)

## One recording: its title, description and parameters.

panel-replay = Replay
panel-review = Export…
panel-delete = Delete
panel-all-recordings = All recordings
panel-recording-title = Title
panel-recording-description = Description
panel-parameters = Parameters
panel-parameters-about = What you typed was not recorded. An example is shown to whoever follows the steps.
panel-recording = Recording
panel-parameter-name = Name
panel-parameter-secret = A password has no example.
panel-parameter-example = Example

## The list of recordings, and the indicator of the one being made.

panel-step-count =
    { $count ->
        [one] { $count } step
       *[other] { $count } steps
    }
panel-record = Record a task
panel-no-recordings = No recordings yet
panel-no-recordings-advice = Do a task once, and the guide can lead anyone through it. What you type is never recorded.
panel-recorder-paused = Paused · { $steps }
panel-recorder = Recording · { $steps }
panel-record-stop = Stop and save the recording
panel-record-discard = Discard the recording

## Before an export: every string that it would hold, and the formats.

panel-export-guide = Guide file
panel-export-guide-about = For someone else to follow in Browser Guide
panel-export-markdown = How-to
panel-export-markdown-about = Numbered steps in Markdown
panel-export-plan = Plan
panel-export-plan-about = A few words a step, for an AI agent
panel-export-playwright = Playwright test
panel-export-playwright-about = A test file that does the task
panel-export-recorder = Chrome Recorder
panel-export-recorder-about = JSON for the Recorder in DevTools
panel-review-title = Check what it holds
panel-review-about = A page can repeat something private in a label. Remove any such text, or make it a parameter. Only the export changes.
panel-export-as = Export as
panel-review-parameter = Make it a parameter
panel-review-remove = Remove it from the export

## The steps of a recording, and changing them.

panel-edit = Edit
panel-step-up = Move up
panel-step-down = Move down
panel-step-again = Record this step again
panel-step-insert = Insert a step after this one
panel-step-remove = Remove this step
panel-step-gap = Something before this step was not recorded.
panel-step-number = Step { $number }
panel-step-note = A note for whoever follows it
panel-step-label = What the control is called
panel-address = Address
panel-save = Save
panel-add = Add
panel-step-insert-record = Record instead
panel-step-insert-note = What the new step says

## How to register the MCP server with each coding agent.

panel-agents-no-command = The command is not beside the helper. Run { $command } again.
panel-agents = Coding agents
panel-agents-about = Register the guide once. An agent can then read a tab while Eyes is on, and the notes that you share. It cannot act.
panel-agents-file = Put this in { $file }:
panel-agents-run = Run this in a terminal:

## The language, and the size of text.

panel-language = Language
panel-language-auto = Same as the browser
panel-text-size = Text size

## All that is stored, to see and to delete.

panel-signals = Shared images and signals
panel-questions = Questions in open tabs
panel-stored-size = Notes, recordings and images take { $size } kB in this browser.
panel-data-folder = The helper keeps its settings, keys and site memory in { $folder }.
panel-stored = Stored data
panel-erase-confirm = Press again to delete
panel-transcript-save = Save as a text file
panel-transcript = Transcript
panel-speaker-you = You
panel-speaker-guide = Guide

## Which engine answers and where the page goes, and connecting another.

panel-speak = Speak: read answers aloud
panel-engine-none = No model. The page stays on this computer.
panel-engine-rejected = { $engine }: the key was rejected.
panel-engine-active = { $engine }. When you ask, the page goes to { $destination }.
panel-engine-embeddings = No model. Find goes by meaning, and the page stays on this computer.
panel-engine-no-embeddings = No model. The page stays on this computer. For a better Find, run “browser-guide models pull”.
panel-engine-compatible = Your own server
panel-destination-local = a server on this computer ({ $host })
panel-destination-claude-code = Anthropic, through Claude Code
panel-connected = Connected
panel-unchecked = Not checked yet
panel-rejected = Key rejected
panel-absent = Not set up
panel-about-realtime = Hears your voice and answers in its own. Your voice and the page go to OpenAI.
panel-about-compatible = Ollama, llama.cpp, LM Studio, speech-to-speech, or any server with OpenAI’s chat completions or Realtime.
panel-about-claude-code = Runs the claude that you have installed and signed in to, with no tools. Its sign-in is never read.
panel-about-text-engine = Answers in text. Your voice is turned into words on this computer.
panel-use-none = Use no model
panel-engines-about = With a model the guide can explain a page and answer follow-ups. Keys are kept by the helper, never by the browser.
panel-in-use = In use · { $connection }
panel-model-name = Model (Enter saves; empty for the default)
panel-use-engine = Use this one
panel-key-optional = API key, if it needs one
panel-workspace = Workspace ID, if the key needs one
panel-key = API key
panel-connect = Connect
panel-codex = Use Codex’s key
panel-key-found = Key found, not in use
panel-crawlio-about = Crawlio’s Browser Guide keeps an OpenAI key on this computer. If you use it, your questions are billed to that key.
panel-crawlio = Use Crawlio’s key
panel-disconnect = Disconnect
panel-claude-terms-link = its terms
panel-claude-terms = Anthropic limits how other programs may use a Claude plan. Read { $link } first.
panel-claude-code = Use my Claude Code

## The settings, in place of the transcript.

panel-models = On-device models
panel-no-helper = Conversation needs the helper program. Run { $command }, then reopen this panel.
panel-appearance = Appearance
panel-model = Model
panel-setup = Setup
panel-open-wizard = Open the setup guide
panel-settings = Settings
panel-shortcut-none = Not set
panel-shortcut-share = Share the tab
panel-shortcut-next = Next step
panel-shortcut-back = Previous step
panel-shortcuts-change = Change them at { $address }.
panel-shortcuts = Shortcuts

## Downloading the models for speech and for meaning.

panel-models-downloading = Downloading…
panel-models-here = The models are on this computer.
panel-models-pull = Download ({ $size } MB)
panel-models-progress = { $fetched } of { $total } MB
panel-models-about = One model turns your voice into words, and one lets Find go by meaning. They come from Hugging Face, and then run on this computer with no network.

## The sites that are kept, blocked or remembered.

panel-kept-forget = Stop keeping { $site }
panel-kept-none = None. On a kept site, the guide follows you with no toolbar press.
panel-kept-sites = Kept sites
panel-unblock = Allow { $site } again
panel-block = Add this site
panel-blocked = Sites where the guide never runs
panel-blocked-site = A site, with its sub-domains
panel-forget-named = Forget { $site }
panel-forget-all = Forget all sites
panel-memory = Site memory
panel-memory-switch = Remember the last ten answers on each site

## The settings for speaking and listening: microphone, speech model, voice and rate.

panel-microphone = Microphone
panel-system-default = The system’s default
panel-microphone-absent = Not connected
panel-speech-model = Speech model
panel-speech-unavailable = On-device speech is unavailable: this computer’s processor lacks AVX2.
panel-speech-model-absent = Not on this computer
panel-speech-model-tiny = Fastest
panel-speech-model-base = Balanced
panel-speech-model-small = Most accurate
panel-speech-model-own = Your own file
panel-speech-model-add = To add one, run { $command }.
panel-voice = Voice
panel-realtime-voice = Voice of OpenAI Realtime
panel-rate = Speed
panel-reading-aloud = Reading aloud

## The top of the panel: which tab is shared, with whom, and what the guide sees of it.

panel-sharing = Sharing this tab · { $site }
panel-stop = Stop
panel-stop-sharing = Stop sharing this tab
panel-also-shared = Also shared: { $titles }
panel-shared = Shared: { $titles }
panel-preview = What the guide sees
panel-kept = Kept on this site
panel-keep = Keep on this site
panel-keep-offer = Follow me with no toolbar press on:
panel-keep-follows = The guide follows you on { $site }.
panel-keep-stop = Stop keeping it
panel-eyes = Eyes
panel-eyes-name = Eyes: let coding agents read this tab
panel-eyes-place = Tab { $tab } · window { $window } · position { $position }
panel-eyes-on = Eyes is on: coding agents can read this tab.
panel-reading = Reading the page…
panel-preview-about = This is all that the guide knows of the page. It never reads what is in a field.

## The card of a walkthrough or a replay.

panel-walkthrough-end = End the walkthrough
panel-next = Next
panel-back = Back
panel-steps = Steps
panel-walkthrough-wish = Change it in your own words
panel-walkthrough-wish-example = Skip the last step
panel-walkthrough-revising = Working out the change…
panel-walkthrough-accept = Use these steps
panel-walkthrough-reject = Keep the old ones
panel-walkthrough-proposal = The steps would be:

## The questions asked about this tab, and their answers.

panel-conversation = Conversation
panel-demo = Try the demo first
panel-welcome-keys = Or press { $keys }, speak, and press it again.
panel-welcome-microphone = Or press the microphone, speak, and press it again.
panel-welcome = What are you looking for?
panel-welcome-type = Type a question, such as “where do I change my password?”, and a beacon lands on the answer.
panel-promise = The guide only points. It never clicks or types for you.
panel-looking = Looking…
panel-question-kept = Your question is kept. It will be answered once this tab is shared.
panel-screenshot-sent = Sent with a screenshot.
panel-black-out = Black it out and preview
panel-approve = Send it
panel-decline = Don’t send
panel-approval = Send this screenshot?
panel-approval-picture = The screenshot, with private parts painted black
panel-reveal = Take me there
panel-dismiss = Dismiss
panel-keep-note = Keep as note

## The wizard that opens on install.

wizard-promise = It points. You act.
wizard-permissions = What it asks of Chrome, and why
wizard-helper = Add the helper
wizard-models = Download the on-device models
wizard-microphone = Try your microphone
wizard-key = Connect a model, if you like
wizard-ready = You are ready
wizard-skip = Skip the rest
wizard-progress = Step { $step } of { $steps }
wizard-about = Lost in a web app? Ask where something is, and a beacon lands on it.
wizard-finds = It finds things
wizard-finds-detail = Type or say what you are after, and it points at the control.
wizard-leads = It leads you through a task
wizard-leads-detail = One step at a time. You can record a task for someone else, and leave notes on a page.
wizard-never-acts = It cannot click or type
wizard-never-acts-detail = It has no way to press, fill in or submit anything. You do each step yourself.
wizard-never-reads = It never reads what is in a field
wizard-never-reads-detail = It sees only a tab that you share. The page stays on this computer unless you connect a model or lend it to an agent.
wizard-active-tab = The tab that you share (activeTab)
wizard-active-tab-detail = To read one tab, and only after you press the toolbar button or a shortcut.
wizard-scripting = A script in that tab (scripting)
wizard-scripting-detail = To read its labels and draw the beacon.
wizard-side-panel = The side panel (sidePanel)
wizard-side-panel-detail = To show your questions and their answers beside the page.
wizard-storage = Storage (storage)
wizard-storage-detail = To keep your notes, recordings and settings in this browser.
wizard-native = The helper (nativeMessaging)
wizard-native-detail = To talk to the optional program on this computer that handles voice and models.
wizard-sites = A site, only if you ask
wizard-sites-detail = “Keep on this site” lets it follow you there with no toolbar press. You can take that back.
wizard-helper-found = The helper is installed.
wizard-helper-waiting = Waiting for the helper…
wizard-helper-about = A small program on your computer adds voice, a better Find and conversation. Finding, tours and notes work without it.
wizard-helper-run = Run this in a terminal. The README that came with Browser Guide says how to get the command.
wizard-needs-helper = This needs the helper. Go back to add it, or carry on: you can do this later in the settings.
wizard-microphone-start = Start the test
wizard-microphone-stop = I have finished speaking
wizard-microphone-about = Start the test, say a few words, and see what the guide heard.
wizard-share-keys = On any page, press the toolbar button or { $keys }, and ask.
wizard-share = On any page, press the toolbar button, and ask.
wizard-practice = Take a short tour of a pretend page. Nothing on it is real, so nothing can go wrong.
wizard-pin = To keep the button in view, pin Browser Guide in Chrome’s extensions menu (the puzzle piece).

panel-pursue = Look on other pages
panel-walkthrough-recording = Replay “{ $title }” instead
panel-maps = Site maps
panel-maps-about = The labels of menus and settings that the guide has seen, to lead you back to them. A map goes when the browser closes, unless its site is kept.
panel-map-pages = Pages: { $pages }
