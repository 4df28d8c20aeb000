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
step-key = Press the { $key } key
step-scroll = Scroll on until more appears
step-switch = Switch to the tab with { $page }
step-close = Close the tab with { $page }
step-look = Look at { $target }
step-read = Take note
