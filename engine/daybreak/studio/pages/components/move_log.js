// The moves that were made, each with what it changed and told, or with why it is refused.
export default {
  template: `
    <div class="card log" tabindex="0" role="log" aria-label="Moves">
      <div class="turns">
        <template v-for="line in lines">
          <div v-if="line.role === 'heading'" class="day">{{ line.text }}</div>
          <div v-else class="cell" :class="line.role">
            <span class="stamp">{{ line.stamp }}</span>
            <span class="words">{{ line.text }} <small v-if="line.note">{{ line.note }}</small></span>
            <button v-if="line.move != null" class="button link" :aria-label="'Drop move ' + (line.move + 1)"
              @click="$emit('dropped', line.move)">Drop</button>
          </div>
        </template>
      </div>
    </div>`,
  props: { lines: Array },
  emits: ["dropped"],
};
