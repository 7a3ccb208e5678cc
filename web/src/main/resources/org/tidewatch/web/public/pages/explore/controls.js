import { currentQuery, navigate } from "../../js/shell/route.js";
import { box, element, fill } from "../../js/ui/dom.js";
import { button, choose, field, segments } from "../../js/ui/form.js";
import { outcomeMenu } from "../../js/ui/outcome-menu.js";
import { seriesPicker } from "../../js/ui/series-picker.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { counted, dayNumber, plusDays } from "../../js/words/format.js";
import { hasHours, queryFor } from "./view.js";

/** @import { DataSet, Series } from "../../js/api/types.js" */
/** @import { Subject } from "../../js/charts/scene.js" */
/** @import { View } from "./view.js" */

/** The most days that the API gives at once. */
const MOST_DAYS = { hour: 1100, day: 2400, week: 7500 };
/** Beyond this, hours blur into a band, so choosing them goes back to the usual range. */
const READABLE_DAYS_OF_HOURS = 60;

/** The menus above the chart, and the dates below it. */
export function controls() {
  const picker = seriesPicker(["signal", "topic", "source", "language", "split"]);
  const unit = segments("Measure", "unit", [["share", "Rate"], ["posts", "Posts"], ["authors", "Authors"]]);
  const grain = segments("Time step", "grain", [["hour", "Hour"], ["day", "Day"], ["week", "Week"]]);
  const layout = segments("Charts", "layout", [["", "Together"], ["apart", "Apart"]]);
  const rates = segments("Rates", "rates", [["", "Corrected"], ["uncorrected", "Uncorrected"]]);
  const outcome = outcomeMenu();
  const [from, to] = ["from", "to"].map((name) => element("input", { type: "date", name, min: "1900-01-01", max: "2999-12-31" }));
  const days = () => dayNumber(to.value) - dayNumber(from.value) + 1;
  /** @type {{view: View, dataSet: DataSet} | undefined} */
  let shown;

  /** Shows a range, within the days that have data. An end at the last of them is left open, so that the view stays live. */
  const showDays = (/** @type {string} */ end, /** @type {number} */ length) => {
    const { first_day: first, last_day: last } = shown?.dataSet ?? {};
    if (shown && first && last) {
      const span = Math.min(length, MOST_DAYS[shown.view.grain]);
      const until = [[end, plusDays(first, span - 1)].sort()[1], last].sort()[0];
      navigate({ from: [plusDays(until, 1 - span), first].sort()[1], to: until === last ? "" : until });
    }
  };
  const half = () => Math.ceil(days() / 2);
  const latest = (/** @type {number} */ length) => () => showDays("9999-12-31", length);
  const moves = box(
    "row moves",
    button("← Earlier", () => showDays(plusDays(to.value, -half()), days()), "quiet"),
    button("Later →", () => showDays(plusDays(to.value, half()), days()), "quiet"),
    button("Zoom out", () => showDays(plusDays(to.value, half()), 2 * days()), "quiet"),
    button("7 days", latest(7), "quiet"),
    button("30 days", latest(30), "quiet"),
    button("90 days", latest(90), "quiet"),
    button("All", latest(Infinity), "quiet"),
  );

  /** @type {(name: string, value: string) => Record<string, string>} */
  const fitGrain = (name, value) => {
    const readable = value === "hour" ? READABLE_DAYS_OF_HOURS : value === "day" ? MOST_DAYS.day : Infinity;
    return name === "grain" && currentQuery().from && days() > readable ? { from: "" } : {};
  };

  /** A menu changes every series that agrees with the first in that part. @type {typeof fitGrain} */
  const fitOthers = (name, value) => {
    const part = /** @type {keyof Subject} */ (name);
    const subjects = shown?.view.subjects ?? [];
    if (subjects.length < 2 || !(part in subjects[0])) {
      return {};
    }
    return { with: queryFor(subjects.map((subject) => (subject[part] === subjects[0][part] ? { ...subject, [part]: value } : subject))).with };
  };

  /** Typing a date passes through others, so one that does not fit is only remarked on, and never moves the other. */
  const refusal = element("small", { role: "status" });
  const checkDates = () => {
    const most = MOST_DAYS[shown?.view.grain ?? "day"];
    const fault = days() < 1 ? "To is before From." : days() > most ? `At this time step a chart holds ${counted(most, "days")} at most.` : "";
    [from, to].forEach((input) => input.setCustomValidity(fault));
    fill(refusal, fault);
  };
  from.oninput = to.oninput = checkDates;

  /** The other date is kept as it stands, since its default would follow this one. An open end stays open. @type {typeof fitGrain} */
  const keepDates = () => ({ from: from.value, to: to.value === shown?.dataSet.last_day && !currentQuery().to ? "" : to.value });

  return {
    menus: toolbar("What the chart shows", [...picker.fields, unit, grain, rates, layout, outcome.field], (name, value) => ({ ...fitGrain(name, value), ...fitOthers(name, value) })),
    dates: toolbar("Dates", [field("From", from), field("To", to), refusal, moves], keepDates),

    showOutcome: outcome.show,

    /** @type {(view: View, dataSet: DataSet, series: Series, correctable: boolean) => void} */
    show(view, dataSet, series, correctable) {
      shown = { view, dataSet };
      picker.show(view.subjects[0], dataSet);
      choose(unit, view.unit);
      choose(grain, view.grain);
      /** @type {HTMLInputElement} */ (grain.querySelector("[value=hour]")).disabled = !hasHours(view.subjects, dataSet);
      choose(layout, view.apart ? "apart" : "");
      choose(rates, view.correct ? "" : "uncorrected");
      layout.hidden = view.subjects.length < 2;
      rates.hidden = !correctable;
      if (document.activeElement !== from && document.activeElement !== to) {
        from.value = series.from ?? "";
        to.value = series.to ?? "";
        checkDates();
      }
    },
  };
}
