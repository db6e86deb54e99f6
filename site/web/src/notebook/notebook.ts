// The entry of assets/notebook.js, which the notebook's page loads, and a lesson when it needs to.
import { attachAdditions } from "./additions";
import { NotebookPage } from "./page";

const root = document.querySelector<HTMLElement>('[data-role="notebook"]');
if (root) new NotebookPage(root);
else window.mazebookAdditions = attachAdditions;
