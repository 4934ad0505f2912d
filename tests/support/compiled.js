// Watches the modules that a Glulx story is compiled to in this process.
//
// When a module is refused, the player falls back to interpreting, which would hide a mistake in the
// compiler. So here a refusal is also thrown where nothing can catch it, and fails the test.

/** How often compiled code has been entered. */
export const compiled = { entries: 0 };

function watch(name, adapt = (made) => made) {
  WebAssembly[name] = new Proxy(WebAssembly[name], {
    construct(real, args) {
      try {
        return adapt(new real(...args));
      } catch (error) {
        process.nextTick(() => {
          throw error;
        });
        throw error;
      }
    },
  });
}

watch('Module');
watch('Instance', (instance) => {
  const { enter } = instance.exports;
  if (!enter) return instance;
  return { exports: { enter: (first, second) => (compiled.entries++, enter(first, second)) } };
});
