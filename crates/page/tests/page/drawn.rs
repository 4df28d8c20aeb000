//! Controls that the page draws itself, and their pictures.

use expect_test::expect;
use guide_fixtures::check;

#[test]
fn what_only_a_script_makes_clickable_is_known_by_its_look() {
    check(
        r##"<div><div class="opt" is="framed" box="0 0 90 40">One bicycle</div><div class="opt on" is="framed" box="99 0 90 40">Two bags</div></div>
           <p>You may <a class="act">apply a voucher</a>, <span class="go" is="reacts">change the day</span> or <a name="end">wait</a>.</p>
           <div><div class="tag" is="framed">New</div><div class="tag" is="framed">Sale</div></div>
           <div class="note" is="framed" box="0 0 300 60">Boats leave hourly</div>"##,
        expect![[r#"
            - group
              - button "One bicycle" [e2]
              - button "Two bags" [e3]
            - group
              - "You may"
              - button "apply a voucher" [e5]
              - button "change the day" [e6]
              - "or wait."
            - "New"
            - "Sale"
            - "Boats leave hourly"
        "#]],
    );
}

#[test]
fn parts_of_a_drawing_are_named_by_their_titles() {
    check(
        r##"<svg><rect is="pointer"><title is="unrendered">Meadow</title></rect><path aria-label="Lake"/>
           <a href="#wood"><title is="unrendered">Wood</title></a></svg>"##,
        expect![[r#"
            - button "Meadow" [e2]
            - image "Lake"
            - link "Wood" [e5]
        "#]],
    );
}

#[test]
fn a_widget_stands_in_for_its_hidden_input() {
    check(
        r##"<p id="n">Seats</p><span key="70" is="pointer" box="0 0 500 30"><span is="pointer painted absolute" box="40 5 20 20">
             <input type="range" aria-labelledby="n" is="absolute clippedAway"/></span></span>
           <label for="s">Alerts</label><div key="80" box="0 0 40 20"><input id="s" type="checkbox" role="switch" box="0 0 0 0" is="transparent"/>
             <span is="pointer painted" box="0 0 40 20"/></div>
           <button role="checkbox" aria-label="Terms"/><input type="checkbox" aria-hidden="true" tabindex="-1" is="transparent"/>"##,
        expect![[r#"
            - "Seats"
            - slider "Seats" [e70]
            - switch "Alerts" [e80]
            - checkbox "Terms" [e9]
        "#]],
    );
}

#[test]
fn a_track_with_a_knob_is_a_switch() {
    check(
        r##"<div><p>Dark mode</p><div is="pointer painted" box="0 0 44 24"><div is="pointer painted" box="2 2 20 20"/></div></div>"##,
        expect![[r#"
            - switch [e3] label="Dark mode"
        "#]],
    );
}

#[test]
fn an_icon_is_named_by_its_outline_and_never_by_classes_that_a_tool_made() {
    check(
        r##"<button class="MuiButtonBase-root css-1x9f"><svg class="MuiSvgIcon-root MuiSvgIcon-fontSizeMedium"
             drawing="M10 18h4v-2h-4zM3 6v2h18V6zm3 7h12v-2H6z"/></button>
           <button class="MuiButtonBase-root"><svg class="MuiSvgIcon-root" data-testid="RocketIcon" drawing="M1 1h3"/></button>
           <button class="p-2 hover:bg-gray-100"><svg class="w-5 text-gray-500" drawing="M1 1h3"/></button>
           <button><x-icon name="bell"/></button>
           <button><svg/><b hidden="" is="showsOnHover">Lock the size</b></button>"##,
        expect![[r#"
            - button [e1] icon="filter list"
            - button [e3] icon="rocket"
            - button [e5]
            - button [e7] icon="bell"
            - button [e9] hint="Lock the size"
        "#]],
    );
}

#[test]
fn a_name_may_come_by_a_scripts_reference_or_from_one_inside() {
    check(
        r##"<p key="40">Safe place</p><p>Optional.</p><input aria-labelledby="" labelled-by-elements="40"/>
           <a href="/"><svg aria-labelledby="t"/></a><i id="t" hidden=""><b hidden="">Home</b></i>"##,
        expect![[r#"
            - "Safe place"
            - "Optional."
            - textbox "Safe place" [e3]
            - link "Home" [e4]
        "#]],
    );
}

#[test]
fn no_picture_or_tooltip_says_how_a_control_is_set() {
    let pairs = [
        (r#"<div class="checkbox" is="pointer"><i class="icon-WHICH"/></div>"#, ["tick", "blank"]),
        (r#"<button role="combobox"><i class="icon-WHICH"/></button>"#, ["rocket", "anchor"]),
        (r#"<button><i class="icon-WHICH"/></button>"#, ["star", "star-half"]),
        (r#"<div tabindex="0"><b hidden="" is="showsOnHover">WHICH</b></div>"#, ["75 kg", "8 kg"]),
    ];
    for (markup, settings) in pairs {
        let [one, other] = settings.map(|it| guide_fixtures::snapshot(&markup.replace("WHICH", it)).to_string());
        assert_eq!(one, other);
    }
}
