// Builds elements. Text only ever becomes a text node, so no cell or file name can act as markup.

export const byId = (id) => document.getElementById(id);

/** An element with its properties (or `aria-` attributes) and children. False children are skipped. */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const button = (text, onclick, className = "") => h("button", { type: "button", className, onclick }, text);

export const number = (amount) => amount.toLocaleString("en");

export const counted = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** A block of code, with a button that copies it where the browser allows that. */
export function code(text) {
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = "Copied";
  });
  return h("div", { className: "code" }, h("pre", {}, text), navigator.clipboard && copy);
}

/** Opens a dialog, and gives its form's values, or null if it was dismissed. */
export function filledIn(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () =>
      resolve(dialog.returnValue ? Object.fromEntries(new FormData(dialog.querySelector("form"))) : null);
  });
}
