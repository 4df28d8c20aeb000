/** The word that a person would use for a colour. */
namespace Hues {
  /** Where each ends, in degrees on the wheels of sRGB and of OKLCH. Past the last it is red again. */
  const ENDS: [Wire.Fact, number, number][] = [
    ["red", 14, 40],
    ["orange", 40, 75],
    ["yellow", 68, 115],
    ["green", 175, 190],
    ["blue", 252, 285],
    ["purple", 325, 350],
  ];
  const known = new Map<string, Wire.Fact | undefined>();

  /** Nothing for what is grey, pale or mostly clear. */
  export function of(css: string): Wire.Fact | undefined {
    if (known.has(css)) return known.get(css);
    const [first = 0, second = 0, third = 0, alpha = 1] = Facts.numbersIn(css);
    let hue: Wire.Fact | undefined;
    if (css.startsWith("rgb")) hue = ofRgb(first, second, third);
    else if (css.startsWith("oklch")) hue = second >= 0.07 ? at(third, "oklch") : first < 0.3 ? "black" : undefined;
    if (alpha < 0.5) hue = undefined;
    if (known.size < 1000) known.set(css, hue);
    return hue;
  }

  function ofRgb(red: number, green: number, blue: number): Wire.Fact | undefined {
    const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
    if (most - least < 56) return most < 64 ? "black" : undefined;
    const degrees = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
    return at((degrees + 360) % 360, "rgb");
  }

  function at(degrees: number, wheel: "rgb" | "oklch"): Wire.Fact {
    const [name = "red"] = ENDS.find(([, rgb, oklch]) => degrees < (wheel === "rgb" ? rgb : oklch)) ?? [];
    return name;
  }
}
