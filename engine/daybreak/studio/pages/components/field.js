// A line of text, perhaps with a list to choose from. The text is the value: nothing is chosen behind it.
const MOST_LISTED = 200;

/** @param {string} text */
const folded = (text) => text.toLowerCase().replace(/[\s_-]/g, "");

export default {
  template: `
    <div class="field" :class="{listed: options}">
      <input ref="input" v-model="held" spellcheck="false" autocomplete="off" :placeholder="placeholder"
        :aria-label="label" :role="options && 'combobox'" :aria-expanded="options && isOpen"
        :aria-activedescendant="active >= 0 ? uid + active : null" :data-unsent="isUnsent"
        @input="type" @keydown="press" @focus="arrive" @click="open" @blur="close" />
      <div v-if="isOpen && matches.length" ref="list" class="options" role="listbox" :style="place" tabindex="-1"
        @mousedown.prevent>
        <div v-for="(option, index) in matches.slice(0, ${MOST_LISTED})" :id="uid + index" role="option"
          :aria-label="option.text" :aria-selected="index === active" :class="{dull: option.dull}" @click="pick(option)">
          <div>{{ option.text }}</div>
          <div v-if="option.note" class="caption">{{ option.note }}</div>
        </div>
        <div v-if="matches.length > ${MOST_LISTED}" class="caption">Type to find the other {{ matches.length - ${MOST_LISTED} }}.</div>
      </div>
    </div>`,
  // The server's text is taken only with a new serial, so a redraw never undoes a key.
  props: {
    label: String,
    placeholder: String,
    text: String,
    serial: Number,
    options: Array,
    live: Boolean,
    free: Boolean,
  },
  emits: ["typed", "entered", "opened"],
  data() {
    const uid = `option-${this.$.uid}-`;
    return { held: this.text, filter: "", active: -1, isOpen: false, isUnsent: false, place: {}, uid };
  },
  watch: {
    serial() {
      this.held = this.text;
    },
  },
  computed: {
    matches() {
      return (this.options ?? []).filter((option) => folded(option.text).includes(folded(this.filter)));
    },
  },
  methods: {
    focus() {
      this.$refs.input.focus();
    },
    tell() {
      this.$emit("typed", this.held, this.serial, window.gesture);
    },
    type() {
      this.open();
      Object.assign(this, { filter: this.held, active: -1, isUnsent: !this.live });
      this.tell();
    },
    arrive() {
      if (this.options) this.$refs.input.select();
    },
    open() {
      if (!this.options || this.isOpen) return;
      const { left, bottom, width } = this.$el.getBoundingClientRect();
      const room = { minWidth: `${width}px`, maxHeight: `${Math.min(innerHeight - bottom - 16, 420)}px` };
      Object.assign(this, { isOpen: true, place: { left: `${left}px`, top: `${bottom + 2}px`, ...room } });
      this.$emit("opened");
    },
    close() {
      Object.assign(this, { isOpen: false, filter: "", active: -1 });
    },
    /** @param {{text: string}} option */
    pick(option) {
      Object.assign(this, { held: option.text, isUnsent: false });
      this.close();
      this.tell();
    },
    /** @param {KeyboardEvent} press */
    press(press) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[press.key];
      if (step && this.options) {
        press.preventDefault();
        this.open();
        this.active = Math.max(0, Math.min(this.active + step, this.matches.length - 1, MOST_LISTED - 1));
        this.$nextTick(() => this.$refs.list?.children[this.active]?.scrollIntoView({ block: "nearest" }));
      } else if (press.key === "Escape") {
        this.close();
      } else if (press.key === "Enter" && !press.isComposing) {
        const isOnly = this.matches.length === 1 && folded(this.matches[0].text) !== folded(this.held);
        const chosen = this.isOpen && this.matches[isOnly && !this.free ? 0 : this.active];
        if (chosen) return this.pick(chosen);
        this.close();
        this.isUnsent = false;
        this.$emit("entered");
      }
    },
  },
};
