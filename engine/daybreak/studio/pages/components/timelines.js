// The base's timeline beside the tweak's. Every word goes in through {{ }}, which Vue sets as text.
export default {
  template: `
    <div class="timelines" tabindex="0" role="region" aria-label="Timeline" @keydown="roam">
      <template v-for="(row, index) in sheet?.rows">
        <div v-if="row.heading && row.heading !== sheet.rows[index - 1]?.heading" class="day">{{ row.heading }}</div>
        <div class="pair" :class="{differs: row.differs, first: index === sheet.first}">
          <div v-for="(cell, side) in row.cells" class="cell" :class="cell?.role ?? 'absent'">
            <span class="stamp">{{ stamp(index, side) }}</span>
            <button v-if="cell?.question" class="words why" tabindex="-1" title="Why?" :data-side="side"
              @click="$emit('asked', {side, question: cell.question, text: cell.text})">{{ cell.text }}</button>
            <span v-else class="words">{{ cell?.text }}</span>
          </div>
        </div>
      </template>
      <div v-if="sheet?.note" class="day">{{ sheet.note }}</div>
    </div>`,
  props: { sheet: Object },
  emits: ["asked"],
  mounted() {
    this.reveal();
  },
  watch: {
    "sheet.first"() {
      this.$nextTick(this.reveal);
    },
  },
  methods: {
    stamp(index, side) {
      const row = this.sheet.rows[index];
      const above = this.sheet.rows
        .slice(Math.max(index - 20, 0), index)
        .findLast((other) => other.cells[side]);
      const stamp = row.cells[side]?.stamp;
      const isRepeat = above?.heading === row.heading && above.cells[side]?.stamp === stamp;
      return isRepeat && !row.differs ? "" : stamp;
    },
    // The arrow keys go through the events, so that Tab need not stop at each of them.
    roam(press) {
      const side = press.target.dataset.side;
      const lines = [...this.$el.querySelectorAll(side ? `.why[data-side="${side}"]` : ".why")];
      const at = lines.indexOf(press.target);
      const row = side && press.target.closest(".pair");
      const next = side
        ? {
            ArrowDown: lines[at + 1],
            ArrowUp: lines[at - 1],
            ArrowLeft: row.querySelector('.why[data-side="0"]'),
            ArrowRight: row.querySelector('.why[data-side="1"]'),
          }[press.key]
        : press.key === "ArrowDown" && lines.find((line) => line.offsetTop >= this.$el.scrollTop);
      if (next) {
        press.preventDefault();
        next.focus();
      }
    },
    reveal() {
      const first = this.$el.querySelector(".first");
      const from = first ? first.offsetTop - this.$el.clientHeight / 3 : 0;
      this.$el.scrollTop = [...this.$el.children].find((line) => line.offsetTop >= from)?.offsetTop ?? 0;
    },
  },
};
