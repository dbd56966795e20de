// Draws a Chart of charts.py. Every word goes in through {{ }}, which Vue sets as text.
const MARGIN = { top: 12, right: 26, bottom: 22 };
const LETTER_WIDTH = 6.4;

export default {
  template: `
    <div class="plot" :style="{height: height + 'px'}">
      <svg v-if="chart && width" :width="width" :height="height" role="img" :aria-label="label"
           @pointermove="follow" @pointerleave="hover = null" @pointerup="drop" @pointercancel="held = null">
        <g v-for="[y, text] in chart.y.ticks">
          <line class="grid" :x1="left" :x2="right" :y1="down(y)" :y2="down(y)" />
          <text :x="left - 10" :y="down(y) + 4" text-anchor="end">{{ text }}</text>
        </g>
        <text v-for="[x, text] in xTicks" :x="across(x)" :y="height - 4" text-anchor="middle">{{ text }}</text>
        <line v-if="chart.mark != null" class="mark" :x1="across(chart.mark)" :x2="across(chart.mark)"
              :y1="2" :y2="bottom" />
        <path v-for="(line, side) in lines" :class="'line ' + sideName(side)" :d="path(line, side)" />
        <template v-for="(fails, side) in chart.fails">
          <line v-if="fails" class="failure" :x1="across(chart.ends[side])" :x2="across(chart.ends[side])" :y1="2" :y2="bottom" />
        </template>
        <line v-if="hover != null" class="cursor" :x1="across(hover)" :x2="across(hover)" :y1="2" :y2="bottom" />
        <circle v-for="(point, index) in handles" :class="'handle ' + sideName(lines.length - 1)" r="6"
                :cx="across(point.x)" :cy="down(point.y)" @pointerdown="grab(index, $event)">
          <title>{{ point.text }}</title>
        </circle>
      </svg>
      <div v-if="readings.length" class="readout" :class="{leftward: across(hover) > width / 2}">
        <div v-for="reading in readings" :class="reading.side">
          <template v-if="reading.next">
            <b>{{ reading.text }}</b> at {{ reading.when }}, to <b>{{ reading.next.text }}</b> at {{ reading.next.when }}
          </template>
          <template v-else><b>{{ reading.text }}</b> since {{ reading.when }}</template>
        </div>
      </div>
    </div>`,
  props: { chart: Object, label: String, height: Number, editable: Boolean },
  emits: ["moved"],
  data: () => ({ width: 0, hover: null, held: null }),
  mounted() {
    this.observer = new ResizeObserver(() => (this.width = this.$el.clientWidth));
    this.observer.observe(this.$el);
  },
  unmounted() {
    this.observer.disconnect();
  },
  computed: {
    left() {
      return Math.max(28, 16 + LETTER_WIDTH * longest(this.chart.y.ticks));
    },
    right() {
      return this.width - MARGIN.right;
    },
    bottom() {
      return this.height - MARGIN.bottom;
    },
    xTicks() {
      const ticks = this.chart.x.ticks;
      const room = (this.right - this.left) / Math.max(ticks.length - 1, 1);
      const every = Math.ceil((LETTER_WIDTH * longest(ticks) + 8) / room);
      return ticks.filter((_, index) => index % every === 0);
    },
    lines() {
      const { lines } = this.chart;
      if (!this.held) return lines;
      const moved = lines.at(-1).map((point, index) => (index === this.held.index ? this.held : point));
      return [lines[0], moved];
    },
    handles() {
      return this.editable ? this.lines.at(-1) : [];
    },
    readings() {
      if (this.hover == null) return [];
      return this.lines
        .map((line, side) => {
          const index = line.findLastIndex((point) => point.x <= this.hover);
          const isMoving = this.chart.slopes[side] && line[index + 1]?.y !== line[index]?.y;
          return { ...line[index], next: isMoving && line[index + 1], side: this.sideName(side) };
        })
        .filter((reading) => reading.text);
    },
  },
  methods: {
    sideName(side) {
      return this.lines.length === 1 ? "alone" : side ? "tweak" : "base";
    },
    across(x) {
      return this.left + share(x, this.chart.x) * (this.right - this.left);
    },
    down(y) {
      return this.bottom - share(y, this.chart.y) * (this.bottom - MARGIN.top);
    },
    path(line, side) {
      if (!line.length) return "";
      const spots = line.map((point) => [this.across(point.x), this.down(point.y)]);
      if (this.editable) return `M${this.left},${spots[0][1]}L${spots.join("L")}H${this.right}`;
      const isDrawn = (index) => line[index]?.y != null;
      const reach = ([x, y], index) => {
        if (!isDrawn(index - 1)) return isDrawn(index) ? `M${x},${y}` : "";
        if (!isDrawn(index)) return `H${x}`;
        return this.chart.slopes[side] ? `L${x},${y}` : `H${x}V${y}`;
      };
      return (
        spots.map(reach).join("") + (isDrawn(line.length - 1) ? `H${this.across(this.chart.ends[side])}` : "")
      );
    },
    grab(index, event) {
      event.target.setPointerCapture(event.pointerId);
      this.held = { ...this.handles[index], index };
    },
    follow(event) {
      const frame = this.$el.getBoundingClientRect();
      const x = amount((event.clientX - frame.left - this.left) / (this.right - this.left), this.chart.x);
      const y = amount((this.bottom - event.clientY + frame.top) / (this.bottom - MARGIN.top), this.chart.y);
      if (this.held) this.held = { ...this.held, x, y };
      else if (!this.editable) this.hover = x;
    },
    drop() {
      if (this.held) this.$emit("moved", this.held.index, this.held.x, this.held.y);
      this.held = null;
    },
  },
};

const longest = (ticks) => Math.max(0, ...ticks.map(([, text]) => text.length));
const share = (value, { low, high }) => (value - low) / (high - low);
const amount = (part, { low, high }) => low + Math.min(Math.max(part, 0), 1) * (high - low);
