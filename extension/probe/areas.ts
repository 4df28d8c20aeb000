/** Where a link of an image map is. The browser gives it no box. */
namespace Areas {
  /** In the viewport. Nothing if no picture uses its map. */
  export function boxOf(area: Element): Dom.Box | undefined {
    const map = Dom.lineage(area).find((link) => Dom.tag(link) === "map");
    const name = map && (Dom.attribute(map, "name") ?? Dom.attribute(map, "id"));
    const pictures = Dom.select(Dom.rootOf(area) as Dom.Root, "img[usemap]").filter(Dom.isVisible);
    const picture = pictures.find((one) => Dom.attribute(one, "usemap") === `#${name ?? ""}`);
    if (!picture) return undefined;
    const whole = Dom.box(picture);
    const shape = Dom.attribute(area, "shape")?.toLowerCase() ?? "rect";
    const numbers = Facts.numbersIn(Dom.attribute(area, "coords") ?? "");
    if (shape === "default") return whole;
    const [x = NaN, y = NaN, radius = NaN] = numbers;
    const corners = shape.startsWith("circ")
      ? [x - radius, y - radius, x + radius, y + radius]
      : numbers.slice(0, 2000);
    const [xs = [], ys = []] = [0, 1].map((axis) => corners.filter((_, at) => at % 2 === axis));
    const [left, top] = [Math.max(0, Math.min(...xs)), Math.max(0, Math.min(...ys))];
    const width = Math.min(whole.width, Math.max(...xs)) - left;
    const height = Math.min(whole.height, Math.max(...ys)) - top;
    return width > 0 && height > 0 ? { left: whole.left + left, top: whole.top + top, width, height } : undefined;
  }
}
