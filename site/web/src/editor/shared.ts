// What assets/assist.js takes of CodeMirror's core: the imports of @codemirror/autocomplete and lint.
// Naming them lets the bundler drop the rest.
export { indentUnit, syntaxTree } from "@codemirror/language";
export {
  Annotation,
  CharCategory,
  codePointAt,
  codePointSize,
  combineConfig,
  EditorSelection,
  Facet,
  fromCodePoint,
  MapMode,
  Prec,
  RangeSet,
  RangeSetBuilder,
  RangeValue,
  StateEffect,
  StateField,
  Text,
  Transaction,
} from "@codemirror/state";
export {
  activateHover,
  Decoration,
  Direction,
  EditorView,
  GutterMarker,
  getPanel,
  getTooltip,
  gutter,
  hoverTooltip,
  keymap,
  logException,
  showPanel,
  showTooltip,
  ViewPlugin,
  WidgetType,
} from "@codemirror/view";
