// The collection's pages work without this. It adds label completion, and a name for corrections.

for (const field of document.querySelectorAll("input[data-complete]")) {
  field.addEventListener("input", async () => {
    const typed = field.value;
    const address = new URL(field.dataset.complete, location);
    address.searchParams.set("q", typed);
    const response = await fetch(address).catch(() => null);
    const concepts = response?.ok ? await response.json() : [];
    if (field.value === typed) field.list.replaceChildren(...concepts.map((each) => option(each, concepts, typed)));
  });
}

function option({ iri, label }, concepts, typed) {
  const isHomonym = concepts.some((other) => other.label === label && other.iri !== iri);
  // A browser hides the options that lack the typed text, as one found by a synonym would.
  const text = label.toLowerCase().includes(typed.toLowerCase()) ? label : `${label} (${typed}…)`;
  return new Option(text, isHomonym ? iri : label);
}

const corrector = document.querySelector("#corrector");
if (corrector) {
  corrector.hidden = false;
  corrector.addEventListener("input", ({ target }) => {
    for (const field of document.querySelectorAll("input[name=by]")) field.value = target.value;
  });
}
