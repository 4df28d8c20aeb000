import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { useGuide } from "../support/fixture.js";

describe("what stays on the page", () => {
  const fixture = useGuide();
  const seen = async (html) => (await fixture.share(html)).panel.preview();
  const paragraphs = (word, styles) => styles.map((style, at) => `<p style="${style}">${word} ${at}</p>`).join("");

  function assertHolds(text, kept) {
    for (const words of kept) assert.ok(text.includes(words), `${words} is missing from\n${text}`);
  }

  test("visible secrets, however the markup splits or labels them", async () => {
    const text = await seen(`
      <p>Key <code>AK<b>IAMADEUP</b>FOR<wbr>TESTING</code> <button>Copy</button></p>
      <div style="display: flex; gap: 8px"><i>5555</i><i>5555</i><i>5555</i><i>4444</i></div>
      <div style="display: flex"><i>q7Zk2Wm9Rt4V</i><i>b8Np3xJ6Yc5H</i></div>
      <table><tr><th>Order<th>Account number<tr><td>20931877<td>73920584</table>
      <dl><dt>Password<dd>Tr0ub4dor!3</dl>
      <button title="DE89 3704 0044 0532 0130 00">Pay</button>
      <p>Far${" ".repeat(19_985)}5555 5555 5555 4444</p>
      <script>document.title = "Card 5555555555554444"</script>`);
    assert.doesNotMatch(text, /MADEUP|TESTING|5555|q7Zk|Yc5H|73920584|Tr0ub|3704/);
    assertHolds(text, ['"Key •••"', '"20931877"', 'button "Copy"', 'page "Card •••"']);
  });

  test("text that nobody can see", async () => {
    const styles = [
      "color: #fefefe",
      "color: transparent",
      "color: rgb(0 0 0 / 2%)",
      "-webkit-text-fill-color: transparent",
      "color: navy; background: navy",
      "color: oklch(0.5 0.1 200); background: oklch(0.5 0.1 200)",
      "transform: scale(0)",
      "transform: rotateX(90deg)",
      "scale: 1 0",
      "zoom: 0.05",
      "filter: opacity(0)",
      "filter: blur(9px)",
      "clip-path: inset(50%)",
      "clip-path: inset(0 100% 0 0)",
      "clip-path: circle(0)",
      "clip-path: polygon(0 0, 0 0, 0 0)",
      "position: absolute; clip: rect(5px, 5px, 5px, 5px)",
      "height: 0; contain: paint",
      "position: relative; left: -9999px",
      "transform: translateY(-9999px)",
      "-webkit-text-security: disc",
    ];
    const text = await seen(`
      ${paragraphs("HIDDEN", styles)}
      <div style="background: #123"><div><span style="color: #123">HIDDEN nested</span></div></div>
      <div style="opacity: 0.2"><p style="opacity: 0.2">HIDDEN by degrees</p></div>
      <button><span style="clip-path: inset(50%)">Close</span></button>`);
    assert.doesNotMatch(text, /HIDDEN/);
    assertHolds(text, ['button "Close"']);
  });

  test("but not pale text that has something behind it", async () => {
    const styles = [
      "color: white; background: linear-gradient(navy, teal)",
      "color: transparent; background: linear-gradient(navy, teal); background-clip: text",
      "color: white; text-shadow: 0 0 2px black",
      "color: white; box-shadow: inset 0 0 0 99px black",
      "color: white; background: rgb(0 0 0 / 50%)",
      "color: #ccc",
      "clip-path: inset(0 round 50%)",
      "clip-path: polygon(0 0, 100% 0, 90% 100%, 0 100%)",
      "transform: rotate(90deg) scale(0.8); width: 90px",
    ];
    const text = await seen(`
      <style>.over { position: relative; color: white } .fill, .pill::before { position: absolute; inset: 0; z-index: -1 }
        .pill::before { content: ""; background: black }</style>
      ${paragraphs("Shown", styles)}
      <div class="over"><canvas class="fill" style="width: 100%; height: 100%"></canvas><p>On a picture</p></div>
      <div class="over"><div class="fill" style="background: black"></div><p>On a sibling</p></div>
      <div class="over pill"><p>On a pseudo-element</p></div>`);
    const overlaid = ["On a picture", "On a sibling", "On a pseudo-element"];
    assertHolds(text, [...styles.map((_, at) => `Shown ${at}`), ...overlaid]);
    assertHolds(await seen(`<meta name="color-scheme" content="dark"><p>In the dark</p>`), ["In the dark"]);
  });

  test("a blocked region, which cannot name anything else either", async () => {
    const markers = ["data-browser-guide-private", "class=fs-exclude", "class=rr-block", "data-dd-privacy=hidden"];
    const text = await seen(`
      ${markers.map((marker) => `<div ${marker} title="SECRET"><button class="fs-unmask">SECRET</button></div>`).join("")}
      <p class="ph-no-capture" id="name" aria-label="SECRET">SECRET</p><button aria-labelledby="name">Open</button>
      <iframe data-private srcdoc="<p>SECRET</p>"></iframe>
      <input class="ph-no-capture" placeholder="Salary">`);
    assert.doesNotMatch(text, /SECRET/);
    assert.equal(text.match(/\(private: /g).length, markers.length + 2);
    assert.equal(text.match(/- button/g).length, 1);
    assertHolds(text, ['textbox "Salary"']);
  });

  test("a region that is masked by any value of Clarity's marker, or at Datadog's strictest level", async () => {
    const markers = ["data-clarity-mask", "data-clarity-mask=True", "data-clarity-mask=1"];
    markers.push("data-dd-privacy=mask-unless-allowlisted", "class=dd-privacy-mask-unless-allowlisted");
    const text = await seen(markers.map((marker) => `<p ${marker}>SECRET</p>`).join(""));
    assert.doesNotMatch(text, /SECRET/);
    assert.equal(text.match(/\(private: /g).length, markers.length);
  });

  test("the words of a masked region, whose controls can still be pointed at", async () => {
    const { panel } = await fixture.share(`
      <section data-hj-suppress>
        <h2>SECRET</h2><img alt="SECRET" src="secret.png"><input placeholder="SECRET"><input type="submit" value="SECRET">
        <div><template shadowrootmode="open">SECRET</template></div><iframe srcdoc="<p>SECRET</p>"></iframe>
        <button aria-label="SECRET">SECRET <i class="icon-trash"></i></button>
        <button class="sentry-unmask">Print</button>
      </section>`);
    const text = await panel.preview();
    assert.doesNotMatch(text, /secret/i);
    assertHolds(text, ["(private: ", 'icon="trash"', "textbox", 'button "Print"']);
    assert.equal((await panel.ask("trash")).outcome, "pointed");
  });
});
