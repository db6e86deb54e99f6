/** The print page's one button. */
export function attachPrintButton(): void {
  document.querySelector('[data-action="print"]')?.addEventListener("click", () => print());
}
