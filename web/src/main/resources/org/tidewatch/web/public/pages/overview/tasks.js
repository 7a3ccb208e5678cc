// The team's choice of the tasks that the Overview shows.

import { send } from "../../js/api/client.js";
import { reload } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { box, html, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { groupsIn } from "../../js/words/catalog.js";

/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Picture } from "./picture.js" */

/** @type {(picture: Picture, editable: boolean) => Html} */
export function taskChoice(picture, editable) {
  const titles = groupsIn(picture.dataSet).filter(({ task }) => picture.hidden.includes(task)).map(({ title }) => title);
  return box("row", titles.length > 0 && small(`Not shown: ${titles.join(", ")}`), editable && button("Choose tasks…", () => chooseTasks(picture), "quiet"));
}

/** @param {Picture} picture */
function chooseTasks({ dataSet, hidden }) {
  const groups = groupsIn(dataSet);
  const boxes = groups.map(({ task, title }) => html`<label class="check"><input type="checkbox" name=${task} .checked=${!hidden.includes(task)}>${title}</label>`);
  ask("Tasks on the Overview", {
    fields: [html`<fieldset><legend>Show</legend>${boxes}</fieldset>`, small("This holds for everyone who opens this data set. Every task is still counted, and still raises alerts.")],
    submit: "Save",
    async onSubmit(ticked) {
      const tasks = groups.map(({ task }) => task);
      const hide = tasks.filter((task) => !Object.hasOwn(ticked, task) && !hidden.includes(task));
      const show = tasks.filter((task) => Object.hasOwn(ticked, task) && hidden.includes(task));
      await send("POST", "overview/tasks", { dataset: dataSet.id }, { hide, show });
      reload();
    },
  });
}
