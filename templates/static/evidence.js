// Pointing at a topic, or moving the focus to it, picks out its words; pointing at words, their topics.
const ITEMS = "[data-topic], [data-topics]";
const topicsOf = (item) => (item?.dataset.topic ?? item?.dataset.topics ?? "").split(" ");

for (const paper of document.querySelectorAll(".annotated")) {
  for (const kind of ["mouseover", "focusin"]) {
    paper.addEventListener(kind, (event) => {
      const picked = topicsOf(event.target.closest(ITEMS));
      for (const item of paper.querySelectorAll(ITEMS)) {
        item.classList.toggle("picked", topicsOf(item).some((topic) => picked.includes(topic)));
      }
    });
  }
}
