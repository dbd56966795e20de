// The players side by side, the things and the world: a Scene of scene.py.
const Value = {
  template: `
    <span :class="{dull: field.is_empty}">{{ field.text }}</span>
    <span v-if="field.level != null" class="gauge"><span :style="{width: field.level * 100 + '%'}" /></span>`,
  props: { field: Object },
};

export default {
  components: { Value },
  template: `
    <div v-if="scene" class="holders">
      <div class="card players" tabindex="0" role="region" aria-label="Players">
        <table v-if="scene.players.length">
          <thead><tr><th /><th v-for="{name} in scene.players" :class="{away: scene.away.includes(name)}">
            {{ name }} <small v-if="scene.away.includes(name)">away</small>
          </th></tr></thead>
          <tbody>
            <tr v-for="({name}, at) in scene.players[0].fields">
              <th>{{ name }}</th>
              <td v-for="player in scene.players" :aria-label="name + ' of ' + player.name"><Value :field="player.fields[at]" /></td>
            </tr>
          </tbody>
        </table>
        <div v-else class="about">Nobody has joined.</div>
      </div>
      <div class="card things" tabindex="0" role="region" aria-label="Things and the world">
        <template v-for="(things, kind) in {...scene.things, world: [scene.world]}">
          <div class="day">{{ kind }}</div>
          <div v-for="thing in things" class="thing">
            <b v-if="thing !== scene.world">{{ thing.name }}</b>
            <span v-for="field in thing.fields"><span class="about">{{ field.name }}</span> <Value :field="field" /></span>
          </div>
        </template>
      </div>
    </div>`,
  props: { scene: Object },
};
