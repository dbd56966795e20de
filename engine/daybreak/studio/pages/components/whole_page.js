// What holds for the whole page: the keys for undo, where one piece of typing ends, and the keyboard's focus.
const PAUSE = 1000; // milliseconds, after which a deletion begins a new piece of typing
const FOCUSABLE = "button, input, summary, [tabindex='0'], [contenteditable='true']";

export default {
  template: "<span hidden />",
  emits: ["undo", "redo"],
  mounted() {
    countGestures();
    keepFocus();
    addEventListener("keydown", this.press);
  },
  methods: {
    /** A field keeps the keys while it holds text that is not yet part of the work. @param {KeyboardEvent} press */
    press(press) {
      const key = press.key?.toLowerCase();
      if (!(press.ctrlKey || press.metaKey) || press.altKey || !["z", "y"].includes(key)) return;
      if (press.defaultPrevented || press.target.dataset?.unsent === "true") return;
      press.preventDefault();
      this.$emit(key === "y" || press.shiftKey ? "redo" : "undo");
    },
  },
};

/** The keys of one value share a `window.gesture`, however slowly they come, and are undone as one. */
function countGestures() {
  let last = { timeStamp: 0 };
  const begin = () => (window.gesture = Math.random());
  /** @param {InputEvent} event */
  const deletes = (event) => event.inputType?.startsWith("delete");
  addEventListener("focusin", begin);
  addEventListener("keydown", (press) => press.key === "Enter" && begin(), true);
  const note = (/** @type {InputEvent} */ event) => {
    const replaces = event.target.selectionStart !== event.target.selectionEnd;
    if (replaces || (deletes(event) && !deletes(last) && event.timeStamp - last.timeStamp > PAUSE)) begin();
    last = event;
  };
  addEventListener("beforeinput", note, true);
}

/** The focus of a control that goes passes to a namesake or the nearest field, and never to another button. */
function keepFocus() {
  let way = []; // from that control outward
  /** @param {Element} element */
  const nameOf = (element) => element.ariaLabel ?? element.textContent;
  /** @param {Element} element */
  const shows = (element) => element.checkVisibility() && !element.disabled;
  const restore = () => {
    const [lost, ...around] = way;
    if (!lost || shows(lost) || ![document.body, lost].includes(document.activeElement)) return;
    /** @param {Element} holder */
    const controls = (holder) => [...(holder.querySelectorAll?.(FOCUSABLE) ?? [])].filter(shows);
    const holder = around.find((element) => controls(element).length);
    const namesake = around.flatMap(controls).find((element) => nameOf(element) === nameOf(lost));
    const heir = namesake ?? (holder && controls(holder).find((element) => element.matches("input")));
    if (!heir) holder?.setAttribute("tabindex", "-1");
    (heir ?? holder)?.focus({ preventScroll: true });
  };
  addEventListener("focusin", (event) => (way = event.composedPath()));
  const watched = { subtree: true, childList: true, attributeFilter: ["class"] };
  new MutationObserver(() => requestAnimationFrame(restore)).observe(document.body, watched);
}
