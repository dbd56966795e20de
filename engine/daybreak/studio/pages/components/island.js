// NiceGUI draws again all of the nearest component around whatever changed. This is one that adds nothing else.
export default {
  template: `<component :is="tag"><slot /></component>`,
  props: { tag: String },
  methods: {
    scrollToTop() {
      this.$el.scrollTop = 0;
    },
  },
};
