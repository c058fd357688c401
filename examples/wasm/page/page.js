// Takes the files that are dropped or chosen, and has a worker repair them.

import { EXAMPLE } from "../generated/example.js";
import { WORKER } from "../generated/worker.js";
import { find, showMessage, showRepair, zoom } from "./view.js";

const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
const chooser = /** @type {HTMLInputElement} */ (find("#files"));

/** @type {Worker | undefined} */
let worker;

/** @param {File[]} files */
function open(files) {
  if (files.length === 0) return;
  // A repair cannot be interrupted, so each has a worker of its own.
  worker?.terminate();
  const sidecars = files.filter(({ name }) => name.endsWith(".mesh.json"));
  const [file, ...others] = files.filter((each) => !sidecars.includes(each));
  if (!file || others.length > 0 || sidecars.length > 1) {
    return showMessage({ error: "Give one world's file, with its .mesh.json if it has one." });
  }
  showMessage({ status: `Repairing ${file.name}…` });
  worker = new Worker(script);
  worker.onerror = ({ message }) => showMessage({ error: `The repair could not start: ${message}` });
  worker.onmessage = ({ data: { repaired, error } }) => {
    worker?.terminate();
    if (repaired) showRepair(file.name, repaired);
    else showMessage({ error: `${file.name}: ${error}` });
  };
  worker.postMessage({ file, sidecar: sidecars[0] });
}

find("#choose").onclick = () => chooser.click();
find("#example").onclick = () => open([new File([EXAMPLE], "archipelago.json")]);
chooser.onchange = () => {
  open([...(chooser.files ?? [])]);
  // So that the same file can be chosen again after an edit.
  chooser.value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open([...(event.dataTransfer?.files ?? [])]);
});
for (const frame of [find("#before button"), find("#after button")]) {
  frame.onclick = (click) => zoom(frame, click);
}
