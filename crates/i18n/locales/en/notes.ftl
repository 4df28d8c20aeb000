## Notes. A target comes with its own quotation marks.

about-pin = Pin on { $target }
about-outline = Outline around { $target }
about-notice = Notice at the top of the page
about-cue = Cue button on { $target }
about-drawing = Drawing on { $target }
spotlight-dismiss = Dismiss
signal-title = “{ $label }” was recorded
signal-shared = Your coding agent can now read it.
signal-unshared = Turn on “Share with agents” in the panel for your coding agent to read it.
marker-malformed = The marker “{ $marker }” is malformed. Write it as @agent:name.
marker-duplicate = The marker “{ $marker }” is on more than one element.
notes-page-full = A page shows up to { $notes } notes. Delete some to see any newer ones.
refusal-no-words = Write a few words first.
refusal-no-target = Pick the element that this note is about, or make it a notice.
refusal-no-stroke = Draw on the page first.
refusal-no-question = Write the question that the button asks.
refusal-no-pattern = Write an address pattern, with * for the parts that vary.
refusal-many-strokes = A drawing holds up to { $strokes } strokes. Save this one and start another.
refusal-other-page = This drawing was started on another page. Save or cancel it first.
refusal-nothing-there = The guide can’t read anything at that spot. Try another.
refusal-not-found = Nothing on this page matches those words. Try others, or pick it with the mouse.

## Images and agents

no-image-large = No image was made: the page is too large to check for private details.
no-image-refused = No image was made: the browser didn’t allow it. Press the toolbar button and try again.
no-image-changed = No image was made: the page changed while it was being checked. Try again when it is still.
image-shared = Your coding agent can now see this image.
image-unshared = The image is kept. Turn on “Share with agents” for your coding agent to see it.
image-replaced = It takes the place of the earlier image of this page.
agents-need-helper = A coding agent reads pages through the helper program. To set it up, run this in a terminal:
agents-copy-not-removed = The helper didn’t start, so agents can still read its copy of your notes. To delete the copy, run this in a terminal:
microphone-works = The microphone works.
microphone-heard = The microphone works. The guide heard: “{ $words }”

## The toolbar button

badge-shared = This tab is shared with Browser Guide
badge-eyes = Eyes is on: coding agents can read this tab
badge-recording = Browser Guide is recording the steps that you take
badge-paused = Paused. Press to share this tab and carry on

## The library

library-full = Notes and recordings fill their { $megabytes } MB, so this wasn’t saved. Export and delete some, then try again.
library-images-full = Images fill their { $megabytes } MB, so this one wasn’t saved. Delete the images in the settings, then try again.
library-closed = The browser couldn’t open your notes and recordings, so they are left as they are. Restart the browser, and check that the disk has room.
session-refused = The browser couldn’t keep your open questions and unsaved work, so they may be lost after a pause. Save your work, and close some shared tabs.
library-foreign = The stored notes and recordings are from a newer version, so they are left as they are. Update the extension.
library-refused = The browser couldn’t save your notes and recordings. Export them now in the settings, and check that the disk has room.
preferences-foreign = The stored preferences are from a newer version, so this choice won’t be kept. Update the extension.
library-deleted = Deleted “{ $name }”.
library-changed = Changed “{ $name }”.
library-imported = Imported. Recordings: { $recordings }. Notes: { $notes }.
library-nothing-new = Everything in that file is here already.
library-unreadable = That file is over { $megabytes } MB, or isn’t text. Choose a JSON file that was exported from Browser Guide or Chrome’s Recorder.
library-more-notices = And { $more } more like these.
edit-gone = That part of the recording is no longer there.
edit-blank = That can’t be empty. Write a few words.
edit-too-long = That is too long. Shorten it to { $limit } characters or fewer.
edit-too-many = A recording holds up to { $steps } steps. Split the task in two.
edit-address = That isn’t a web address. Start it with https:// or http://.
edit-name-taken = Another parameter has that name. Choose a different one.
edit-secret = A password never has an example. Whoever follows the steps types their own.
