import { open } from "../ductus.js";

const opening = open();
const [writer, known, questioned] = document.querySelectorAll("input");

/** @param {Promise<object>} call */
async function show(call) {
  const text = await call.then((result) => JSON.stringify(result), (error) => error.message);
  document.getElementById("output")?.append(`${text}\n`);
}

known.addEventListener("change", async () => {
  const ductus = await opening;
  for (const file of known.files ?? []) show(ductus.enroll(writer.value, file));
});

questioned.addEventListener("change", async () => {
  const ductus = await opening;
  for (const file of questioned.files ?? []) show(ductus.identify(file));
});
