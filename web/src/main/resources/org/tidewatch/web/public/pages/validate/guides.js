/**
 * What a coder is asked. These are the definitions that the bundled model was trained on; see training/guides.
 *
 * @typedef {{signal: string, name: string, meaning: string, implies?: string}} Category
 * @typedef {{title: string, question: string, exclusive: boolean, categories: Category[], rulesTitle: string, rules: string[]}} Guide
 */

import { spelled } from "../../js/words/catalog.js";

/** @import { Sample } from "./sample.js" */

/** @type {Record<string, Guide>} */
export const GUIDES = {
  suicide: {
    title: "Suicide-related content",
    question: "Which one category fits this post?",
    exclusive: true,
    categories: [
      { signal: "suicide.ideation", name: "Ideation or attempts", meaning: "The writer’s own suicidal thoughts, wishes or attempt, now or in the past, with no sign of recovery." },
      { signal: "suicide.coping", name: "Coping", meaning: "The writer’s own account of suicidal thoughts or an attempt, told with recovery, hope or what helped." },
      { signal: "suicide.awareness", name: "Awareness", meaning: "Figures, risk factors or a call for attention to suicide, with nothing concrete that helps." },
      { signal: "suicide.prevention", name: "Prevention", meaning: "A helpline, warning signs, advice on getting or giving help, or a concrete prevention programme." },
      { signal: "suicide.case", name: "Reports of a death", meaning: "A report of a particular person’s suicide or attempt." },
      { signal: "suicide.other", name: "Other mentions", meaning: "About actual suicide, but none of the above." },
      { signal: "suicide.off_topic", name: "Off topic", meaning: "Not about actual suicide." },
    ],
    rulesTitle: "If several fit, take the first rule that does",
    rules: [
      "Suicide attacks, jokes, exaggeration, idioms, titles of works and anything unrelated are off topic.",
      "The writer’s own thoughts or past attempt are coping with recovery, and ideation without it. The word “suicide” need not appear.",
      "A helpline, concrete advice or a concrete programme makes a post prevention, even beside statistics or a death. A bill, grant, training or service counts if preventing suicide is its stated purpose.",
      "Bereavement, worry about a third person, assisted dying and murder-suicide are other mentions.",
      "A particular person’s suicide or attempt, as the post’s subject, is a report.",
      "Statistics, awareness days, walks, hearings and calls for attention are awareness. The words “suicide prevention” alone do not make a post prevention.",
      "Opinions, arguments that use suicide as one point among others, and passing mentions are other mentions.",
    ],
  },
  reporting: {
    title: "How suicide is reported",
    question: "What does this post do? Mark all that apply.",
    exclusive: false,
    categories: [
      { signal: "reporting.method", name: "Names a method or site", meaning: "Says how or where a suicide or an attempt happened or is planned." },
      { signal: "reporting.sensational", name: "Sensational", meaning: "Uses shock words, gives a farewell note’s contents, speaks of an epidemic, or glorifies a suicide." },
      { signal: "reporting.help", name: "Says where to get help", meaning: "Names a helpline, a chat, a website or a service." },
    ],
    rulesTitle: "How to decide",
    rules: [
      "The labels follow WHO’s guidance for media professionals (2023). The sample holds only posts that the model took for suicide-related. If one is not about actual suicide, choose “None of these”.",
      "Judge only the words that you see. Do not guess what a link, a picture or the article says.",
      "A method is any means, even in one word. A site is a bridge, a station, a building or the like. A town or “at home” is not a site.",
      "Shock words and clickbait are sensational, as are a note’s contents, talk of a wave or an epidemic, and a death shown as brave, romantic or a solution.",
      "Grief and plain statistics are not sensational. Nor is the word “suicide” by itself.",
      "Help needs a number, a service, a website or a chat that a reader could turn to. “Talk to someone” names no place to get help.",
      "The labels are independent: a post may name a method and give a helpline. One that quotes a headline to criticise it still repeats what the headline says.",
    ],
  },
  emotion: {
    title: "Emotion",
    question: "Which emotions does the writer express? Mark all that apply.",
    exclusive: false,
    categories: [
      { signal: "emotion.sadness", name: "Sadness", meaning: "Sorrow, grief, mourning, condolence, disappointment." },
      { signal: "emotion.anger", name: "Anger", meaning: "Outrage, indignation, annoyance, contempt, disgust, heated blame." },
      { signal: "emotion.fear", name: "Fear", meaning: "Fear, worry, anxiety, alarm, dread, stated concern." },
      { signal: "emotion.affection", name: "Affection", meaning: "Love, warmth, caring, heartfelt thanks." },
      { signal: "emotion.happiness", name: "Happiness", meaning: "Joy, excitement, amusement, relief, celebration, pride in good news." },
    ],
    rulesTitle: "How to decide",
    rules: [
      "The emotion must be the writer’s own, expressed or plainly implied.",
      "An emotion word is not enough: “families live in fear”, “don’t worry” and “loved ones” express nothing by themselves.",
      "Information, promotion, calm argument and routine politeness have none.",
      "Calling something dangerous is fear only when the writer sounds alarmed.",
    ],
  },
  toxicity: {
    title: "Toxicity",
    question: "What does the writer do? Mark all that apply.",
    exclusive: false,
    categories: [
      { signal: "toxicity.toxic", name: "Toxic", meaning: "Abuses someone, or swears strongly. By itself: a hostile dismissal or a wish of harm." },
      { signal: "toxicity.insult", name: "Insult", meaning: "Demeans a person, or a group such as a profession, a fan base or a party.", implies: "toxicity.toxic" },
      { signal: "toxicity.obscene", name: "Obscene", meaning: "Uses profanity, even quoted, abbreviated or masked. Mild words do not count." },
      { signal: "toxicity.threat", name: "Threat", meaning: "Threatens or calls for harm to people, directly or in veiled words.", implies: "toxicity.toxic" },
      {
        signal: "toxicity.identity_attack",
        name: "Identity attack",
        meaning: "Attacks people for their gender, sexuality, trans identity, race, ethnicity, religion, disability, migration status or age.",
        implies: "toxicity.toxic",
      },
    ],
    rulesTitle: "How to decide",
    rules: [
      "Label the writer’s own stance. Abuse that is quoted to object to it, reported or negated is not toxic.",
      "Strong swearing is obscene and toxic, even if it is friendly or aimed at an object. It is no insult.",
      "Dialect, self-deprecation, figurative violence, civil disagreement and the mention of an identity are not toxic.",
      "An identity attack is also an insult only when it demeans a particular person.",
      "Insults, threats and identity attacks are always toxic too.",
    ],
  },
  sentiment: {
    title: "Sentiment",
    question: "What is the overall tone of this post?",
    exclusive: true,
    categories: [
      { signal: "sentiment.negative", name: "Negative", meaning: "Unfavourable on the whole." },
      { signal: "sentiment.neutral", name: "Neutral", meaning: "Neither, or evenly mixed." },
      { signal: "sentiment.positive", name: "Positive", meaning: "Favourable on the whole." },
    ],
    rulesTitle: "How to decide",
    rules: ["A post with no emotion can still be negative or positive."],
  },
};

/** @type {(sample: Sample) => Guide} */
export const guideOf = ({ task, custom }) =>
  custom
    ? {
        title: spelled(task),
        question: custom.exclusive ? "Which one label fits this post?" : "Which of these fit this post?",
        exclusive: custom.exclusive,
        categories: custom.labels.map((label, i) => ({ signal: `${task}.${label}`, name: spelled(label), meaning: custom.meanings[i] ?? "" })),
        rulesTitle: "How to decide",
        rules: [custom.description, ...(custom.guide || "This signal is your team’s own. Agree on what each label means before you begin.").split("\n")].filter((rule) => rule.trim()),
      }
    : GUIDES[task];

/** @type {(guide: Guide, signal: string) => string} */
export const categoryName = (guide, signal) => guide.categories.find((category) => category.signal === signal)?.name ?? "All suicide-related";
