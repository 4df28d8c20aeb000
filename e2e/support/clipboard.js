/** The browser's real clipboard, read as a person would read it: by pasting. */

export const paste = (page) => page.keyboard.press("Insert", { commands: ["Paste"] });

/** Waits for the panel to say that it copied. Gives the text, and the type of each file. */
export async function pasteFrom(panel, press) {
  const last = await panel.page.$(".toast");
  await press();
  await panel.page.waitForFunction(
    (last) => ![last, null].includes(document.querySelector(".toast:not(.failed)")),
    {},
    last,
  );
  const pasted = await panel.page.evaluateHandle(() => ({
    content: new Promise((done) => {
      const read = (event) => {
        event.preventDefault();
        const { clipboardData } = event;
        done({ text: clipboardData.getData("text/plain"), files: [...clipboardData.files].map(({ type }) => type) });
      };
      addEventListener("paste", read, { once: true, capture: true });
    }),
  }));
  await paste(panel.page);
  return pasted.evaluate(({ content }) => content);
}
