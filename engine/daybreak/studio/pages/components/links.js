// The tables and the definitions that can be opened. There are hundreds, too many to be elements of their own.
export default {
  template: `
    <div>
      <template v-for="(link, index) in links" :key="link.id">
        <div v-if="link.topic !== links[index - 1]?.topic" class="topic-top topic-title"><h2>{{ link.topic }}</h2></div>
        <button class="knob opener" :class="link.state" :aria-label="'Open ' + link.title" @click="$emit('opened', link.id)">
          <span class="spread"><span class="knob-name">{{ link.title }}</span><span class="caption">{{ link.sort }}</span></span>
          <span v-if="link.about" class="about">{{ link.about }}</span>
        </button>
      </template>
    </div>`,
  props: { links: Array },
  emits: ["opened"],
};
