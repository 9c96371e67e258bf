// Puts one of our charts into the page, where the page's style can reach its colours.

export function pictureOf({ svg, alt }) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  // Its one rule would apply to the whole page.
  picture.querySelector("style")?.remove();
  for (const [name, value] of Object.entries({ class: "chart", role: "group", "aria-label": alt })) picture.setAttribute(name, value);
  return picture;
}
