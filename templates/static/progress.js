// Keeps the progress page up to date, and leaves it when the job has ended.
const bar = document.querySelector("progress");

async function update() {
  const response = await fetch(location.href, { headers: { Accept: "application/json" } });
  if (!response.ok) return location.reload();
  const job = await response.json();
  if (job.then) return location.replace(job.then);
  document.querySelector("#step").textContent = job.step;
  document.querySelector("#count").textContent = job.count;
  if (job.share !== null) bar.value = job.share;
  else bar.removeAttribute("value");
  setTimeout(keepUpdating, 400);
}

function keepUpdating() {
  update().catch(() => setTimeout(keepUpdating, 2000));
}

keepUpdating();
