/** The look of the overlay. Adopted style sheets need no permission from the page's CSP. */
namespace Styles {
  // An important rule inside a shadow root beats the page's own, whatever those say.
  export const LAYER = `
    :host {
      all: initial !important;
      position: fixed !important;
      display: block !important;
      width: 0 !important;
      height: 0 !important;
    }
    :host::before, :host::after { content: none !important; }
    .layer {
      all: initial;
      position: fixed;
      inset: 0;
      overflow: clip;
      direction: ltr;
      pointer-events: none;
      color-scheme: light dark;
    }
    .layer::backdrop { display: none; }
    .layer > * { position: absolute; left: 0; top: 0; box-sizing: border-box; }
    [hidden] { display: none !important; }
    @media print { .layer { display: none; } }
  `;

  export const BEACON = `
    .beacon {
      border: 3px solid #10b981;
      border-radius: 9px;
      box-shadow: 0 0 0 1.5px #fff, 0 0 0 3px #04785766, 0 0 22px 4px #10b98180;
      forced-color-adjust: none;
    }
    .beacon::after {
      content: "";
      position: absolute;
      inset: -3px;
      border-radius: inherit;
      animation: pulse 1.3s ease-out 3;
    }
    .beacon.covered { border-style: dashed; }
    .beacon.numbered::before {
      content: attr(data-rank);
      position: absolute;
      left: -13px;
      top: -13px;
      width: 20px;
      border-radius: 50%;
      background: #047857;
      box-shadow: 0 0 0 2px #fff;
      color: #fff;
      font: 700 12px/20px system-ui, sans-serif;
      text-align: center;
    }
    .beacon.at-top::before { top: auto; bottom: -13px; }
    .beacon.at-left::before { left: auto; right: -13px; }
    @keyframes pulse {
      from { box-shadow: 0 0 0 0 #10b981aa; }
      to { box-shadow: 0 0 0 20px #10b98100; }
    }
    @media (prefers-reduced-motion: reduce) { .beacon::after { animation: none; } }
  `;

  export const CARD_FRAME = `
    .holder {
      border: 0;
      border-radius: 14px;
      overflow: clip;
      box-shadow: 0 0 0 1px light-dark(#0f29221f, #ffffff2e), 0 12px 32px -6px #04140f59;
    }
    iframe.holder { pointer-events: auto; }
    .holder.for-card { z-index: 2; }
    .holder.for-shield { z-index: 1; border-radius: 0; box-shadow: none; }
  `;

  export const CARD = `
    html, body { margin: 0; overflow: clip; color-scheme: light dark; }
    [hidden] { display: none !important; }
    .card {
      box-sizing: border-box;
      position: relative;
      padding: 12px 14px 13px;
      background: light-dark(#fff, #14201c);
      color: light-dark(#10201b, #e9f3ef);
      font: calc(14px * var(--scale, 1)) / 1.4 system-ui, sans-serif;
      overflow-wrap: anywhere;
      user-select: none;
    }
    .title { margin-right: 26px; font-weight: 650; }
    .title::before {
      content: "";
      display: inline-block;
      width: 8px;
      height: 8px;
      margin: 0 10px 1px 3px;
      border-radius: 50%;
      background: #10b981;
      box-shadow: 0 0 0 3px #10b98138;
    }
    .body { margin-top: 3px; color: light-dark(#4a5f58, #a3b8b0); font-size: 0.93em; white-space: pre-line; }
    .actions { display: flex; flex-wrap: wrap; column-gap: 6px; }
    .title, .body, .choice { unicode-bidi: plaintext; }
    button { all: unset; box-sizing: border-box; cursor: pointer; }
    button:focus-visible { outline: 2px solid #10b981; outline-offset: 1px; }
    .dismiss { position: absolute; top: 8px; right: 8px; width: 28px; height: 28px; border-radius: 8px; }
    .dismiss::before {
      content: "";
      position: absolute;
      inset: 9px;
      background: light-dark(#4a5f58, #a3b8b0);
      clip-path: polygon(12% 0, 50% 38%, 88% 0, 100% 12%, 62% 50%, 100% 88%, 88% 100%, 50% 62%, 12% 100%, 0 88%, 38% 50%, 0 12%);
    }
    .dismiss:hover, button.choice:hover { background: light-dark(#ecf4f1, #22332d); }
    .choice, .reveal { display: flex; align-items: center; gap: 8px; border-radius: 9px; }
    .choice { width: calc(100% + 12px); margin: 2px -6px -2px; padding: 5px 6px; font-size: 0.93em; text-align: left; }
    .said + .choice { margin-top: 6px; }
    .choice::after { margin-left: auto; }
    .choice::before {
      content: attr(data-rank);
      flex: 0 0 20px;
      border-radius: 50%;
      background: #047857;
      color: #fff;
      font: 700 12px/20px system-ui, sans-serif;
      text-align: center;
    }
    .reveal { display: none; width: fit-content; margin-top: 10px; padding: 7px 12px; background: #047857; color: #fff; font-weight: 600; }
    button.reveal:hover { background: #065f46; }
    .reveal[data-direction] { display: flex; }
    [data-direction]::after {
      content: "";
      flex: 0 0 13px;
      height: 13px;
      background: currentColor;
      clip-path: polygon(50% 0, 96% 46%, 85% 57%, 58% 30%, 58% 100%, 42% 100%, 42% 30%, 15% 57%, 4% 46%);
    }
    [data-direction="right"]::after { rotate: 90deg; }
    [data-direction="down"]::after { rotate: 180deg; }
    [data-direction="left"]::after { rotate: 270deg; }
    @media (forced-colors: active) { .dismiss::before, [data-direction]::after { background: CanvasText; } }
  `;
}
