## Sharing a tab. A button is one of the first two messages.

share-button = the Browser Guide toolbar button
share-button-or-keys = the Browser Guide toolbar button or { $keys }
press-to-share = Press { $button } to carry on here.
tab-unshared = This tab isn’t shared
tab-unshared-advice = To ask about it, press { $button }.
tab-left = This tab has left { $site }
tab-left-advice = To share the new site, press { $button }.
tab-file = The guide can’t read this file
tab-file-advice = Turn on “Allow access to file URLs” in the extension’s details, then press { $button }.
tab-unreadable = The guide can’t read this page
tab-unreadable-advice = Reload it, or go to an ordinary web page if it’s a store, an error or a PDF.
tab-blocked = The guide never runs on this site
tab-blocked-advice = To change that, take it off the list in the settings.
tab-restricted = The browser keeps extensions off this page
tab-restricted-advice = Go to an ordinary web page, then press { $button }.
kept-all-sites = all sites
kept-for-frames = { $site }, only inside other pages
offer-frames = Part of this page comes from { $site }, and the guide can’t read it. Allowing it doesn’t share that site’s own tabs.
offer-frames-allow = Allow { $site } inside pages
kept-with-subdomains = { $domain } and its sub-domains
not-a-site = That isn’t a site’s address. Enter one such as bank.example.
sandboxed-page = This page is sandboxed, so the card on it has no buttons. Use the ones in this panel.

## A spoken question. A command follows a message that ends in a colon.

voice-listening = Listening…
voice-still-listening = Still listening…
voice-transcribing = Working out your words…
voice-escape = Esc cancels.
voice-send = Press the button in the panel to send. Esc cancels.
voice-send-keys = Press { $keys } to send. Esc cancels.
voice-cancel = Cancel
reminder-send = The microphone is still open. Press the button in the panel to send, or Esc to cancel.
reminder-send-keys = The microphone is still open. Press { $keys } to send, or Esc to cancel.
reminder-muted = The microphone gives no sound. Check that it isn’t muted.
reminder-nothing-heard = No speech has been heard yet. Speak, or press Esc to cancel.
voice-no-microphone = No microphone was found. Connect one and try again, or type your question.
voice-microphone-failed = The microphone isn’t delivering sound. Check that it’s connected, allowed and not in use, then try again.
voice-no-model = The speech model isn’t on this computer yet. To download it, run this in a terminal:
voice-damaged-model = The speech model is damaged. To replace it, run this in a terminal:
voice-own-model = Your speech model’s file is missing, or isn’t a whole ggml file. Choose another in the settings, or run:
voice-unsupported-processor = On-device speech is unavailable: this computer’s processor lacks AVX2. Type your question instead.
voice-silence = No speech was heard. Speak nearer to the microphone, or choose another in the settings.
voice-muted = No speech was heard: the microphone gave no sound at all. Unmute it, or choose another in the settings.
voice-muted-or-refused = The microphone gave no sound at all. Unmute it, or allow it in System Settings › Privacy & Security › Microphone. This command opens that:
voice-noise = No speech was heard, only noise. Speak nearer to the microphone, or somewhere quieter.
voice-unknown = The helper couldn’t take that question. Try again, or type it.

## The helper.

helper-missing = Speaking needs the helper program; typing works without it. To set it up, run this in a terminal:
helper-not-allowed = Your administrator doesn’t allow helper programs, so speaking is unavailable. Type your question instead.
helper-for-other-copy = The helper is registered for another copy of the extension. To register it again, run:
helper-did-not-start = The helper program couldn’t start. To set it up again, run this in a terminal:
helper-restarted-question-lost = The helper stopped unexpectedly and was restarted. Please say that again.
helper-restarted = The helper stopped unexpectedly and was restarted.
helper-stopped-again = The helper stopped again. Press the microphone button to restart it, or type your question.
helper-never-greeted = The helper started but never answered, so the guide goes on without it. To see why, run:
helper-not-answering = The helper stopped answering and was restarted. Please say that again.
helper-mismatch = The helper and this extension are different versions. To make them match, run:
embeddings-were-late = The helper was slow, so that answer went by words alone. Ask again to search by meaning too.
model-failed-find = { $fault } This answer is the guide’s own, with no model.

## Why a file was not imported. A recording is its place in a library file, or 0 when it is on its own.

import-too-large = The file is larger than { $megabytes } MB. Export fewer recordings at a time.
import-not-text = The file is not text in UTF-8 or marked UTF-16. Save it as UTF-8 and try again.
import-not-json = The file is not valid JSON at line { $line }, column { $column }. Correct it there, or export it again.
import-unknown-kind = The file is not a guide, a library or a Chrome Recorder file. Choose a JSON file exported as one.
import-newer-version = The file is of version { $version }, which is newer than this one reads. Update Browser Guide.
import-no-steps = The file has no step that a person could follow. Record the task again.
import-too-many = The file has more than { $steps } steps or { $parameters } parameters in a recording, or more than { $items } notes or recordings. Split it.
import-bad-recording =
    { $recording ->
        [0] The title, description or a list
       *[other] The title, description or a list of recording { $recording }
    } is missing, malformed or over { $limit } characters. Correct it, or export the file again.
import-bad-parameter =
    { $recording ->
        [0] Parameter { $parameter }
       *[other] Parameter { $parameter } of recording { $recording }
    } is malformed. Give it a name of its own, of letters, digits and _, and an example of at most { $limit } characters.
import-bad-step =
    { $recording ->
        [0] Step { $step }
       *[other] Step { $step } of recording { $recording }
    } is of an unknown kind, or has a part that is missing, malformed or too large. Correct or delete that step.
import-missing-parameter =
    { $recording ->
        [0] Step { $step }
       *[other] Step { $step } of recording { $recording }
    } uses a parameter that is not listed. Add it, or delete that step.
import-bad-address =
    { $recording ->
        [0] The address of step { $step }
       *[other] The address of step { $step } of recording { $recording }
    } is not http, https or file. Correct or delete that step.
import-bad-note = Note { $note } has a part that is missing, malformed or too large. Correct or delete that note.

## Why a file was not exported.

export-unknown-format = There is no such format. Choose guide, plan, recorder, playwright or markdown.
export-unknown-parameter = The recording has no parameter named { $name }. Use: { $known }.
export-no-parameters = The recording has no parameter named { $name }. It has none, so give no value.
export-value-too-long = The value of { $name } is over { $limit } characters. Give a shorter one.
export-bad-address = The address of step { $step } would not be http, https or file. Correct it, or the value that it uses.
export-no-steps = The recording has no steps to run. Add one first.

## What an export or an import could not carry over.

file-secret-left-out = { $name } is secret, so its value was left out. Whoever follows the steps enters their own.
file-secret-written = The file holds the value of the secret { $name }. Keep it private.
file-no-value = { $name } has no value. Give it one before the file is run.
file-not-expressed = This format cannot perform step { $step }, so the script stops there. Add that step yourself.
file-gap = What happened just before step { $step } was not recorded. Add it to the file if it matters.
file-tab-by-address = Step { $step } finds its tab by the exact address. If part of that is hidden, add it to "target" in the file.
file-script-dropped = Step { $step } is a script, and was left out. Check that the task works without it.
file-step-dropped = Step { $step } is not one that a guide can show, and was left out. Add a note if it matters.
file-values-dropped = What was typed in the file was left out. Add examples to the parameters if you wish.

## The helper’s notices: one message for each `HelperNotice`. The commands print them too.

helper-says-no-voice = This computer has no voice that can read this aloud. Install one, or turn Speak off. Linux needs espeak-ng, which cannot read kanji.
helper-says-no-speaker = No speaker was found, so the answer is only written. Connect one and ask again.
helper-says-embeddings-preparing = Find by meaning is being set up for this version. For a moment, Find matches words only.
helper-says-embeddings-unusable = The model for Find by meaning can’t be used, so Find matches words only. Run: browser-guide models pull
helper-says-not-a-model = That isn’t a model’s name. Copy it from the service’s list of models.
helper-says-own-model = To use a model file of your own, run `browser-guide models use FILE`.
helper-says-microphone-replaced = The microphone stopped, so the guide went on with the default one. A word may be missing.
helper-says-microphone-stopped = The microphone stopped, so the question ends where it did. Check that it’s connected.
helper-says-webrtc-not-offered = This server offers no WebRTC call, so Realtime is using a WebSocket.
helper-says-webrtc-unreachable = No WebRTC packet got through, perhaps because of a firewall, so Realtime is using a WebSocket. Speech may lag a little.
helper-says-webrtc-handshake = The server was reached, but the WebRTC handshake failed, so Realtime is using a WebSocket. Speech may lag a little.
helper-says-not-a-key = That isn’t an API key. Paste the whole key, and nothing else.
helper-says-plan-token = That is a Claude plan’s token, which Anthropic’s terms keep for its own apps. Use an API key.
helper-says-no-model-listed = The server lists no model. Load one there, then connect again.
helper-says-no-usable-model = The server has no chat model that runs on it. Load one, or enter a model’s name in the settings, then connect again.
helper-says-no-crawlio-key = Crawlio’s Browser Guide keeps no OpenAI key on this computer. Paste one instead.
helper-says-no-claude-code = Claude Code wasn’t found. Install it, so that `claude` is on the PATH, and try again.
helper-says-codex-plan = Codex is signed in with a ChatGPT plan, which has no API key. Paste an OpenAI key instead.
helper-says-voice-gone = The voice you chose is no longer on this computer. Choose another in the settings.
helper-says-no-such-voice = This computer doesn’t have that voice. Choose one from the list.
helper-says-no-such-realtime-voice = Realtime doesn’t have that voice. Choose one from the list.
helper-says-bad-rate = Choose a speaking rate from 50% to 200%.
helper-says-shared-newer = A newer Browser Guide wrote the files that agents read, so they are left alone. Update the helper.
helper-says-shared-too-much = That is too much to share with agents. Share fewer pages or images.
helper-says-pages-not-written = Agents can’t see your pages, because the helper couldn’t write its file. Run: browser-guide doctor
helper-says-notes-not-written = Agents can’t see your notes, because the helper couldn’t write its file. Run: browser-guide doctor
helper-says-notes-not-removed = Agents can still read your notes, because the helper couldn’t remove its copy. Delete notes.json from the data folder.
helper-says-backup-not-written = Your latest notes and recordings aren’t backed up, because the helper couldn’t write its file. Free some disk space, or use Export all.
helper-says-backup-gone = That backup is no longer on this computer. Import a file from Export all, if you have one.
helper-says-models-not-saved = The models couldn’t be saved. Free some disk space, and download again.
helper-says-no-models-folder = The helper has no folder for models. Set BROWSER_GUIDE_MODELS, and start the browser again.
helper-says-download-stopped = The download stopped. Check your connection and download again: it carries on from where it was.
helper-says-download-wrong = What was downloaded isn’t the expected file, so it was discarded. Download again, and check any proxy if it recurs.
helper-says-not-converted = The model couldn’t be converted. To see why, run: browser-guide models pull
helper-says-download-busy = Another download of the models is under way. Wait for it to finish.

## The helper’s notices that have arguments.

helper-says-connected = { $engine } is connected.
helper-says-key-rejected = { $engine } rejected that key, so it wasn’t saved. Check it and try again.
helper-says-key-unconfirmed = The key is saved, but { $engine } couldn’t confirm it just now. Your first question will.
helper-says-nothing-saved = Nothing was saved. { $fault }
helper-says-microphone-unavailable = “{ $name }” isn’t available, so the guide is using the default microphone.
helper-says-microphone-disconnected = “{ $name }” was disconnected, so the guide is using the default microphone.
helper-says-microphone-closed = The microphone closes after { $seconds } seconds, so what you had said was sent.
helper-says-codex-absent = There is no { $file }: Codex isn’t signed in, or keeps its key in the system keyring. Paste an OpenAI key instead.
helper-says-codex-unreadable = { $file } has no API key that can be read. Sign in to Codex again, or paste an OpenAI key.
helper-says-file-newer = { $file } was written by a newer Browser Guide, and is left alone. Update the helper.
helper-says-file-set-aside = { $file } is damaged: it isn’t valid JSON at line { $line }. It was moved to { $aside }. Mend it and move it back, or start afresh.
helper-says-file-damaged = { $file } is damaged at line { $line }. Switch sharing off and on in the Browser Guide panel, which writes it afresh.
helper-says-file-invalid = { $file } has a value that isn’t understood, and is left alone: { $entry }. Mend or remove that entry.
helper-says-file-full = { $file } can hold at most { $megabytes } MB. Share fewer pages or images with agents.
helper-says-file-too-large = { $file } couldn’t be used: it is larger than { $megabytes } MB. Make it smaller, or move it away.
helper-says-disk-no-permission = { $file } couldn’t be used: permission was denied. Check that it’s yours.
helper-says-disk-full = { $file } couldn’t be used: the disk is full. Free some space, and try again.
helper-says-disk-read-only = { $file } couldn’t be used: the disk is read-only. Make it writable, or set BROWSER_GUIDE_HOME to another folder.
helper-says-disk-not-found = { $file } couldn’t be used: it wasn’t found. Check that its folder exists, and try again.
helper-says-disk-not-a-folder = { $file } couldn’t be used: a file is where a folder should be. Move that file away.
helper-says-disk-not-owned = { $file } couldn’t be used: the folder belongs to another user, or to all users. Make it yours alone, or set BROWSER_GUIDE_HOME to a folder that is.
helper-says-disk-link = { $file } couldn’t be used: it’s a link, and links in the data folder aren’t followed. Put the file itself there, or link the whole folder.
helper-says-disk-not-a-file = { $file } couldn’t be used: it is not a file. Move it away, and try again.
helper-says-disk-error-code = { $file } couldn’t be used: the system gave error { $code }. Check that it’s yours and that the disk has room.
helper-says-disk-error = { $file } couldn’t be used: the system gave no reason. Check that it’s yours and that the disk has room.
