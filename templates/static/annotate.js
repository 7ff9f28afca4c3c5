// The example, and files dropped anywhere on the page.
const { text, files } = document.querySelector("#papers").elements;
const example = document.querySelector("#example");

example.hidden = false;
example.addEventListener("click", () => {
  text.value = example.dataset.text;
  text.focus();
});

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    files.parentElement.classList.toggle("active", kind === "dragover");
    if (kind === "drop") files.files = event.dataTransfer.files;
  });
}
