// What assets/notebook.js and home.js share with the page's script, so that there is one engine and one store.
// Each bundle gets its own copy of anything else that it imports, which must therefore hold no state.
export { Cell } from "./cell/cell";
export { focusEditor } from "./cell/editing";
export { mountCell } from "./cell/mount";
export { chooseEngine } from "./engine/choose";
export { submitButton } from "./exercise/submit";
export { offerLink } from "./share/share";
export { typeset } from "./typeset/typeset";
export { continueHash } from "./work/reading";
export { cellStore, pageStore, shelf } from "./work/store";
export { attachVersions } from "./work/versions";
