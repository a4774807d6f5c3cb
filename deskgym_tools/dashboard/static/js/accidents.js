// The second half of a double click, or a key that is held down, would take a second step, undo
// the first click, or land on whatever has just been drawn in its place.

export function ignoreAccidents() {
  addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), {
    capture: true,
  });
}

function ignore(event) {
  const controls = event.type === "click" ? "button, [role=button]" : "button, input";
  if (!event.target.closest(controls) || event.target.closest("[data-repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}
