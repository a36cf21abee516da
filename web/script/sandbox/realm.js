// All runs share the built-in objects of one Worker. This undoes what a run has changed in them.

const isObject = (/** @type {unknown} */ value) => value === Object(value);
const names = `Object Function Array String Number Boolean BigInt Symbol Map Set RegExp Date Promise Error Math JSON
  Uint8Array Uint16Array Uint32Array Int8Array Int16Array Int32Array Iterator`;
const builtIns = names.split(/\s+/).map((name) => Reflect.get(globalThis, name));
const shared = new Set([globalThis, ...builtIns, ...builtIns.map((it) => it?.prototype)].filter(isObject));
const { defineProperty, deleteProperty, ownKeys } = Reflect;

// A property that is not configurable could never be taken away again.
const define = Object.defineProperty;
Object.defineProperty = (target, key, how) =>
  define(target, key, shared.has(target) ? { ...how, configurable: true } : how);
Object.defineProperties = (target, all) => {
  for (const key of ownKeys(all)) Object.defineProperty(target, key, Reflect.get(all, key));
  return target;
};
const { freeze } = Object;
Object.freeze = (/** @type {any} */ target) => (shared.has(target) ? target : freeze(target));

/** Gives a function that puts every shared object back as it is now. */
export function remember() {
  const saved = [...shared].map((object) => ({ object, properties: Object.getOwnPropertyDescriptors(object) }));
  return () => {
    for (const { object, properties } of saved) {
      for (const key of ownKeys(object)) if (!Object.hasOwn(properties, key)) deleteProperty(object, key);
      for (const key of ownKeys(properties)) defineProperty(object, key, Reflect.get(properties, key));
    }
  };
}
