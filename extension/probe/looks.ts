/** The look of walkthroughs, recording and notes. */
namespace Looks {
  export const WALKTHROUGH = `
    .compass, .progress, .bar { display: none; }
    .copy, .proceed { margin-top: 10px; padding: 7px 12px; border-radius: 9px; font-weight: 600; }
    .proceed { margin-left: auto; background: #047857; color: #fff; }
    button.proceed:hover { background: #065f46; }
    .copy, [data-manner="walkthrough"] .reveal { background: light-dark(#dcf5ea, #113328); color: light-dark(#065f46, #6ee7b7); }
    button.copy:hover, [data-manner="walkthrough"] button.reveal:hover { background: light-dark(#c4eeda, #1a4737); }
    .copied::after { content: " ✓"; }
    [data-manner="walkthrough"] .title::before { content: none; }
    [data-manner="walkthrough"] .said { min-height: 46px; margin-left: 56px; }
    [data-manner="walkthrough"] .progress { display: block; color: light-dark(#047857, #6ee7b7); font-size: 0.82em; font-weight: 650; }
    [data-manner="walkthrough"] .progress:not([hidden]) + .title { margin-right: 0; }
    [data-manner="walkthrough"] .bar { display: block; position: absolute; left: 0; bottom: 0; height: 3px; background: #10b981; transition: width 0.3s; }
    [data-manner="walkthrough"] .compass {
      display: block;
      position: absolute;
      left: 13px;
      top: 14px;
      box-sizing: border-box;
      width: 46px;
      height: 46px;
      border: 3px solid #059669;
      border-radius: 50%;
      background:
        radial-gradient(circle at 13.5px 17px, #10201b 2.4px, transparent 3px),
        radial-gradient(circle at 26.5px 17px, #10201b 2.4px, transparent 3px),
        radial-gradient(circle at 8.5px 24px, #fda4af 2.6px, transparent 3.4px),
        radial-gradient(circle at 31.5px 24px, #fda4af 2.6px, transparent 3.4px), #fffdf5;
      forced-color-adjust: none;
    }
    .compass::after {
      content: "";
      position: absolute;
      left: 14px;
      top: 23px;
      width: 8px;
      height: 4px;
      border: 2px solid #10201b;
      border-top: 0;
      border-radius: 0 0 7px 7px;
    }
    .needle { position: absolute; inset: -11px; transition: rotate 0.5s cubic-bezier(0.3, 1.5, 0.6, 1); }
    .needle::before, .needle::after { content: ""; position: absolute; left: 25px; width: 12px; height: 10px; clip-path: polygon(50% 0, 100% 100%, 0 100%); }
    .needle::before { top: 0; background: #f43f5e; }
    .needle::after { bottom: 2px; rotate: 180deg; scale: 0.7; background: #059669; }
    .card[data-manner="recording"] { display: flex; align-items: center; justify-content: space-between; gap: 8px; padding: 7px 7px 7px 12px; }
    [data-manner="recording"] .title { margin: 0; font-size: 0.93em; }
    [data-manner="recording"] .title::before { background: #e11d48; box-shadow: 0 0 0 3px #e11d4838; }
    [data-manner="recording"] .body { margin: 0 0 0 21px; font-size: 0.86em; }
    [data-manner="recording"] .actions { flex: none; }
    [data-manner="recording"] .reveal:not([hidden]) { display: flex; margin: 0; background: #57534e; }
    [data-manner="recording"] .proceed { margin: 0; background: #be123c; }
    [data-manner="recording"] button.proceed:hover { background: #9f1239; }
    @media (prefers-reduced-motion: reduce) { .needle, [data-manner="walkthrough"] .bar { transition: none; } }
  `;

  export const CUE = `
    .shield { height: 100vh; cursor: crosshair; touch-action: none; }
    .cue-button {
      display: block;
      width: max-content;
      max-width: 18em;
      padding: 6px 14px;
      overflow: hidden;
      background: #047857;
      color: #fff;
      font: 600 calc(13px * var(--scale, 1)) / 1.4 system-ui, sans-serif;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    button.cue-button:hover { background: #065f46; }
    button.cue-button:focus-visible { outline: 2px solid #fff; outline-offset: -4px; border-radius: 14px; }
  `;

  export const MARKS = `
    .mark, .note { --ink: #b45309; forced-color-adjust: none; }
    .red { --ink: #e11d48; }
    .orange { --ink: #ea580c; }
    .green { --ink: #059669; }
    .blue { --ink: #2563eb; }
    .mark svg { display: none; }
    .as-stroke svg { display: block; width: 1px; height: 1px; overflow: visible; filter: drop-shadow(0 0 1px #fff); }
    .as-stroke path { fill: none; stroke: var(--ink); stroke-width: 3.5; stroke-linecap: round; stroke-linejoin: round; }
    .as-outline { border-radius: 4px; outline: 2.5px solid #f59e0b; outline-offset: 2px; }
    .as-picked { border-radius: 3px; outline: 2px solid #10b981; background: #10b98124; }
    .as-pin::after {
      content: "";
      position: absolute;
      right: -9px;
      top: -11px;
      width: 16px;
      height: 16px;
      border-radius: 50% 50% 50% 0;
      background: radial-gradient(circle, #fff 2.5px, #f59e0b 3.2px);
      box-shadow: 0 0 0 1.5px #fff, 0 2px 5px #0006;
    }
    .note-words {
      display: -webkit-box;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 4;
      box-sizing: border-box;
      width: max-content;
      max-width: min(19em, 90vw);
      padding: 0 9px;
      border-block: 4px solid transparent;
      border-radius: 7px;
      overflow: hidden;
      background: light-dark(#fffbeb, #33280f);
      box-shadow: 0 0 0 1.5px var(--ink), 0 4px 12px -2px #0005;
      color: light-dark(#3b2503, #fdecc8);
      font: calc(13px * var(--scale, 1)) / 1.35 system-ui, sans-serif;
      overflow-wrap: anywhere;
      unicode-bidi: plaintext;
      white-space: pre-line;
    }
    .for-stroke .note-words { background: light-dark(#fff, #14201c); color: light-dark(#10201b, #e9f3ef); }
    .for-notice .note-words { max-width: min(40em, 90vw); padding: 0 14px; border-block-width: 8px; font-weight: 550; }
  `;
}
