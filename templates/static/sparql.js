// Line numbers, the cursor at an error, Ctrl+Enter and copying the link. The editor works without them.
const query = document.querySelector("#query");
const gutter = query.previousElementSibling;

function numberLines() {
  gutter.textContent = query.value.split("\n").map((_, at) => at + 1).join("\n") + "\n\n";
  gutter.scrollTop = query.scrollTop;
}

numberLines();
query.addEventListener("input", numberLines);
query.addEventListener("scroll", numberLines);
query.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) query.form.requestSubmit();
});

if (Number(query.dataset.line)) {
  const before = query.value.split("\n").slice(0, query.dataset.line - 1);
  const at = before.reduce((sum, line) => sum + line.length + 1, query.dataset.column - 1);
  query.setSelectionRange(at, at);
  query.focus({ preventScroll: true });
}

const copy = document.querySelector("#copy");
if (copy && navigator.clipboard) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.querySelector("#share").href);
    document.querySelector("#copied").textContent = "Copied.";
  });
}
