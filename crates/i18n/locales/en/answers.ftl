## Find. A kind is a noun such as "button". Directions and advice are whole sentences.

unsure-one = It may be this one
unsure-several = It may be one of these
caption-unlabelled = Unlabelled { $kind }
directions-inside = Open this first. “{ $name }” is inside.
directions-hover = Move the pointer over this, and “{ $name }” will appear.
directions-frame = Look in this part, which comes from { $site }. The guide can’t read inside it.
directions-frame-unnamed = Look in this part. The guide can’t read inside it.
choice-hover = { $name } (point at { $container })
more-below = The list has more rows than it has drawn. Scroll it down, and ask again.
more-above = The list has more rows than it has drawn. Scroll it up, and ask again.
more-both-ways = The list has more rows than it has drawn. Scroll it up or down, and ask again.
not-drawn = Not among the rows shown
directions-by = It’s the { $kind } by “{ $words }”.
directions-highlighted = It’s the highlighted { $kind }.
hindrance-covered = Close the dialog in front of it first.
hindrance-cropped = It’s out of view in its box, as on another slide.
hindrance-disabled = It’s disabled at the moment.
unsure-partly-read = The page could be read only in part, so a better match may be in the rest.
choice-inside = { $name } (inside { $container })
choice-by = { $name } ({ $words })
pointing-step = Step { $step } of { $steps }. { $body }
answer-reveal = Take me there
answer-dismiss = Dismiss
not-here = Not on this page
nothing-else = Nothing else on this page fits
not-here-nearest = The nearest thing here is “{ $name }”. { $advice }
not-found-advice = Try other words, or open the page where you expect it.
not-found-too-large = This page is too large to read in full, so it may be in the part that was left out. { not-found-advice }
not-found-unreadable = It may be inside a frame or drawing that the guide can’t read. { not-found-advice }

## Ask with no model. Names are a list of the page's own labels.

outline-title = Outline, from the page itself
outline-untitled = A page on { $site }.
outline-subject = “{ $subject }”, on { $site }.
outline-dialog-unnamed = A dialog is open in front of it.
outline-dialog = The dialog “{ $name }” is open in front of it.
outline-purpose = It says: “{ $purpose }”
outline-sections = Sections: { $names }
outline-table =
    { $rows ->
        [one] A table of { $rows } row: { $names }
       *[other] A table of { $rows } rows: { $names }
    }
outline-fields = To fill in: { $names }
outline-actions = Main actions: { $names }
outline-navigation = It leads to: { $names }
outline-more = { $names } · and { $count } more
outline-partial = Part of the page can’t be read, and is left out.
quotes-title = Quoted from the page
quotes-folded = It is folded away. Press the marked control to read it on the page.
quotes-none = The page does not seem to say
quotes-none-advice = With no model connected, the guide can only quote the page. { $advice }

## Why no screenshot was sent.

left-out-secret = Screenshot left out: something private is on screen.
left-out-editor = Screenshot left out: an editor is on screen.
left-out-field = Screenshot left out: a field is on screen.
left-out-code = Screenshot left out: code is on screen.
left-out-picture = Screenshot left out: a picture that could hold a code is on screen.
left-out-frame = Screenshot left out: a frame that the guide can’t read is on screen.
left-out-changed = Screenshot left out: the page changed while it was being checked.
left-out-partly-read = Screenshot left out: the page is too large to check in full.
left-out-not-captured = Screenshot left out: the browser didn’t allow it; press the toolbar button and ask again.

## Why there is no answer.

question-too-long = That question is too long
question-too-long-advice = Shorten it to { $limit } characters or fewer and ask again.
page-not-answering = The page didn’t answer
page-not-answering-advice = Close any message it is showing, or reload it, then ask again.
page-unreadable = The page couldn’t be read
page-unreadable-advice = Reload it and ask again. The cause: { $cause }.
crashed = The guide ran into a fault
crashed-advice = It has started again. If this page causes it every time, please report it.

## Why a model gave no answer.

fault-no-engine = No model is connected. Connect one in the settings, or use Find.
fault-engine-changed = The engine was changed outside this panel, so the page wasn’t sent. Ask again to use the one now shown.
fault-key-rejected = The service rejected the key. Enter a new one in the settings.
fault-forbidden = This key isn’t allowed to use that model. Check its permissions, or choose another model.
fault-billing = The account is out of credit or over its spending limit. Check its billing page.
fault-rate-limited = The service is limiting requests. Wait a moment and ask again.
fault-unavailable = The service is having trouble. Ask again in a moment.
fault-offline = The service couldn’t be reached. Check your connection, or that the server is running.
fault-cut-short = The answer was cut short. Ask again.
fault-stalled = The model stopped responding. Ask again.
fault-empty = The model gave no answer. Ask again in other words.
fault-too-long = The page and question don’t fit the model’s context. Give the model a larger one, or ask more briefly.
fault-declined = The model declined to answer that. Ask in other words.
fault-unknown-model = The service doesn’t know that model. Check its name in the settings.
fault-bad-request = The service refused the request. Check the model’s name, and that it takes images if you sent one.
fault-misbehaved = The model kept making requests that the guide refuses. Ask again, or choose another model.
fault-insecure = A key is sent over plain HTTP only to this computer. Use an https:// address.
fault-bad-address = The service’s address isn’t a web address. Check it in the settings or the environment.
fault-wrong-server = The server at that address doesn’t speak this engine’s protocol. Check the address and its port.
fault-no-workspace = This key needs the ID of a workspace that it may use. Connect again with one from Anthropic’s console, under Settings › Workspaces.
fault-cannot-hear = This server needs a spoken question as text, and no words were made out. Check that the speech model is downloaded, or type your question.
fault-claude-failed = Claude Code couldn’t answer. Run `claude` in a terminal to check that it’s signed in and up to date.
fault-claude-has-tools = Claude Code started with tools or MCP servers, so the page wasn’t sent. Choose another engine.
fault-interrupted = Stopped.
fault-unknown = The model couldn’t answer. Ask again.
