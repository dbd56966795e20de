// A table's cells as fields. The one that is being typed in keeps its own text until the server has heard it.
export default {
  template: `
    <div class="cells">
      <table :aria-label="label">
        <thead><tr><th>name</th><th v-for="column in columns">{{ column.name }} <small>{{ column.type }}</small></th><th /></tr></thead>
        <tbody>
          <tr v-for="row in rows" :key="row.name" :class="{removed: row.removed}">
            <th :class="{changed: row.changed, faulty: row.fault}">
              <input readonly :value="row.name" :size="row.name.length" :aria-label="'Name of ' + row.name"
                @paste="paste($event, row, null)" @keydown="roam" />
              <div v-if="row.fault" class="fault" role="alert">{{ row.fault }}</div>
            </th>
            <td v-for="(cell, at) in row.cells" :class="{changed: cell.changed, faulty: cell.fault}">
              <input :value="shown(row, at)" :size="widths[at]" :placeholder="columns[at].default" spellcheck="false"
                :aria-label="columns[at].name + ' of ' + row.name" :disabled="row.removed" @focus="$event.target.select()"
                @input="type($event, row, at)" @paste="paste($event, row, at)" @keydown="roam" />
              <div v-if="cell.fault" class="fault" role="alert">{{ cell.fault }}</div>
            </td>
            <td>
              <button class="button link" :aria-label="verb(row) + ' the row ' + row.name" :title="verb(row)"
                @click="$emit('toggled', row.name)">{{ row.removed ? "↩" : "×" }}</button>
            </td>
          </tr>
        </tbody>
      </table>
    </div>`,
  // `heard` is the number of the last key that the rows take in.
  props: { label: String, columns: Array, rows: Array, heard: Number },
  emits: ["typed", "pasted", "toggled"],
  data: () => ({ typed: {}, count: 0 }),
  computed: {
    widths() {
      const longest = (at) => Math.max(4, ...this.rows.map((row) => row.cells[at].text.length));
      return this.columns.map((_, at) => Math.min(longest(at), 36));
    },
  },
  methods: {
    verb: (row) => (row.removed ? "Restore" : "Remove"),
    /** @param {string} name */
    enter(name) {
      const row = this.$el.querySelector("tbody").rows[this.rows.findIndex((one) => one.name === name)];
      (row?.querySelector("td input") ?? row?.querySelector("input"))?.focus();
    },
    shown(row, at) {
      const typed = this.typed[[row.name, at]];
      return typed?.count > this.heard ? typed.text : row.cells[at].text;
    },
    /** @param {InputEvent} event */
    type({ target }, row, at) {
      this.typed[[row.name, at]] = { text: target.value, count: ++this.count };
      this.$emit("typed", row.name, this.columns[at].name, target.value, this.count, window.gesture);
    },
    /** A spreadsheet parts its cells by tabs, and its rows by line breaks. @param {ClipboardEvent} event */
    paste(event, row, at) {
      const text = event.clipboardData.getData("text/plain");
      if (at !== null && !/[\t\n]/.test(text)) return;
      event.preventDefault();
      this.$emit("pasted", row.name, this.columns[at]?.name ?? null, text);
    },
    /** @param {KeyboardEvent} press */
    roam(press) {
      const cell = press.target.closest("th, td");
      const { previousElementSibling: above, nextElementSibling: below } = cell.parentElement;
      const row = { ArrowUp: above, ArrowDown: below, Enter: below }[press.key];
      if (!row) return;
      press.preventDefault();
      row.cells[cell.cellIndex].querySelector("input").focus();
    },
  },
};
