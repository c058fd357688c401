// The grid editor. It draws and sends requests: the server decides what is valid.

import { startGraph } from "./canvas/graph.js";
import { startStage } from "./canvas/stage.js";
import { restoreDrafts } from "./drafts.js";
import { startGestures } from "./gestures.js";
import { startKeys } from "./keys.js";
import { fitAtOnce, keepInView } from "./looking.js";
import { complain } from "./notices.js";
import { startAddForm } from "./panels/add.js";
import { startBanner } from "./panels/banner.js";
import { startBars } from "./panels/bars.js";
import { startDetail } from "./panels/detail.js";
import { startLegend } from "./panels/legend.js";
import { runPlan, startPlans } from "./panels/plan.js";
import { startRoute } from "./panels/route.js";
import { startSearch } from "./panels/search.js";
import { startSidebar } from "./panels/sidebar.js";
import { startSuspect } from "./panels/suspect.js";
import { state, update, watch } from "./state.js";
import { stayInStep } from "./sync.js";

const parts = [startGraph, startStage, startGestures, startKeys, startBars, startSearch, startSidebar];
for (const start of [
  ...parts,
  startDetail,
  startAddForm,
  startRoute,
  startSuspect,
  startPlans,
  startBanner,
  startLegend,
])
  start();

let hasOpened = false;
watch(["scene"], () => {
  const { scene, selected, status } = state;
  // An edit can change the whole layout of a zone that has no cells of its own.
  if (hasOpened) return scene.data.sketched && selected !== null && keepInView(selected);
  hasOpened = true;
  restoreDrafts();
  const hub = status?.hub ?? null;
  update({ level: scene.nodes.has(hub) ? scene.level(hub) : scene.fullestLevel() });
  fitAtOnce();
  // A world that has never been laid out would open as an empty canvas.
  if (state.scene.isBlank && state.scene.codes.length > 1) runPlan({ repair: {} }, "preview").catch(complain);
});
await stayInStep();
