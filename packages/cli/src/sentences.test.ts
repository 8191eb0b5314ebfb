/** Reads each generated sentence back, and holds it against a count made afresh from the rows. */
import { join } from "node:path";
import { packageRoot, readRun } from "@tare/coordinator";
import { frameworkBlocks, headlineBlocks, overviewsOf, partsOf, severityOf } from "@tare/engine";
import { API_TITLES, APIS } from "@tare/protocol";
import { textOf } from "@tare/report";
import { figure, languageOf, languageTitle, titleOf } from "@tare/report/text";
import { group, min, sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { SUITES } from "./suites.ts";

const published = readRun(join(packageRoot, "results"));
const CHECKED = SUITES.filter(({ checks }) => checks);

/** The run with one in 150 of its verdicts withdrawn. */
function withdrawn(results) {
  const pending = {
    status: "pending",
    reason: "withdrawn",
    outcome: undefined,
    verdict: undefined,
  };
  const lists = CHECKED.map(({ name }) => [
    name,
    (results[name] ?? []).map((row, at) =>
      at % 150 === 7 && row.status === "measured" && !row.bill ? { ...row, ...pending } : row,
    ),
  ]);
  return { ...results, ...Object.fromEntries(lists) };
}

/** What the rows say of each runner on `api`: one entry for each check that applies. */
function factsOn(results, api) {
  const all = CHECKED.flatMap((suite) =>
    (results[suite.name] ?? []).flatMap((row) => {
      const check = row.status !== "not-applicable" && suite.checks.of(row);
      if (!check || (row.api !== api && !suite.holdsOnEveryApi?.(row))) return [];
      const judged = row.status === "measured" && suite.judge(row, results.run);
      const failed = judged && !judged.passes;
      const { does, effect } =
        (failed && (suite.checks.failure?.(row, check) ?? { does: `fails on ${check.title}` })) ||
        {};
      const severity = failed && severityOf(check, effect);
      const key = `${suite.name} ${check.id}`;
      return { suite, row, check, key, judged, failed, does, severity };
    }),
  );
  const own = [...group(all, ({ row }) => row.runner)].map(([runner, some]) => {
    const entries = [...group(some, ({ key }) => key).values()].flatMap((alike) => {
      const defaults = alike.filter(({ check }) => !check.settings);
      const here = defaults.filter(({ row }) => row.api === api);
      const near = here.length > 0 ? here : defaults;
      const overMcp = near.filter(({ row }) => row.variant === "mcp");
      const pool = overMcp.length > 0 ? overMcp : near;
      const entry = pool.find(({ judged }) => judged) ?? pool[0];
      const isTwin = ({ row, check }) =>
        check.settings && row.api === entry.row.api && row.variant === entry.row.variant;
      return entry ? { ...entry, fixed: alike.find(isTwin)?.judged?.tone === "good" } : [];
    });
    const { row } = some[0];
    const had = entries.filter(({ judged }) => judged);
    const findings = entries.filter(({ failed }) => failed);
    const serious = findings.filter(({ severity }) => severity !== "minor");
    const untested = entries.filter(({ judged }) => !judged);
    return {
      runner,
      language: languageOf(row),
      name: titleOf(row),
      had,
      findings,
      serious,
      untested,
    };
  });
  return own.filter(({ had }) => had.some(({ row }) => row.api === api));
}

const has = (entries, key) => entries.some((one) => one.key === key);
const sentencesOf = (text) => text.split(/(?<=\.) (?=[A-Z"])/);
const number = (words) => (/^(no|none)$/.test(words) ? 0 : Number(words.replaceAll(",", "")));

/** Fails on a sentence that no reader knows, so a new sentence needs a new check. */
function verify(sentence, readers, context) {
  const [pattern, holds] = readers.find(([one]) => one.test(sentence)) ?? [];
  expect(pattern && holds(...sentence.match(pattern).slice(1)), `${context}: ${sentence}`).toBe(
    true,
  );
}

function fieldOf(peers) {
  const most = Math.max(...peers.map(({ had }) => had.length));
  const compared = peers.filter(({ had }) => had.length > most / 2);
  const isCommon = ({ key }) => compared.every(({ had }) => has(had, key));
  const field = compared.map((one) => ({ ...one, counted: one.serious.filter(isCommon) }));
  const criticals = ({ counted }) =>
    counted.filter(({ severity }) => severity === "critical").length;
  const winners = (all) => {
    const safest = all.filter((one) => criticals(one) === min(all, criticals));
    const fewest = min(safest, ({ counted }) => counted.length);
    return safest.filter(({ counted }) => counted.length <= fewest + 1).map(({ name }) => name);
  };
  const winsWith = (own, changed, counted) =>
    winners(field.map((one) => (one === changed ? { ...one, counted } : one))).includes(own.name);
  const isShared = ({ key }) => {
    const met = peers.filter(({ had }) => has(had, key));
    return met.length > 1 && met.every(({ findings }) => has(findings, key));
  };
  const checks = compared[0]?.had.filter(isCommon).length;
  return { field, checks, criticals, recommended: winners(field), winsWith, isShared };
}

function reasonReaders(name, peers) {
  const { field, criticals, recommended, winsWith, isShared } = fieldOf(peers);
  const own = field.find((one) => one.name === name);
  const named = (title) => field.find((one) => one.name === title);
  const fewest = min(field, ({ counted }) => counted.length);
  const isCount = (amount, critical = "0") =>
    number(amount) === own.counted.length && number(critical) === criticals(own);
  const isOwn = (entries, does) => entries.some((one) => one.does === does && !isShared(one));
  const overturned = (one) => one.counted.map((_, at) => one.counted.toSpliced(at, 1));
  const outside = () => own.serious.filter((one) => !own.counted.includes(one));
  const missed = () => own.untested.filter(({ key }) => peers.some(({ had }) => has(had, key)));
  const fixed = () => own.counted.filter((one) => one.fixed).length;
  return [
    [
      /^Not compared, as it had only (\d+) checks?\.$/,
      (amount) => !own && peers.find((one) => one.name === name).had.length === number(amount),
    ],
    [
      /^Recommended, with (\w+) serious findings?(?: in those checks)?(?: \((\d+) critical\))?(, the fewest here)?(, one more than the fewest)?\.$/,
      (amount, critical, least, next) =>
        recommended.includes(name) &&
        isCount(amount, critical) &&
        (!least || own.counted.length === fewest) &&
        (!next || own.counted.length === fewest + 1),
    ],
    [
      /^Not recommended, with (\d+) serious findings?(?: \((\d+) critical\))?, where (.+) has (\w+)( critical)?(?: one)?\.$/,
      (amount, critical, rival, theirs, ofCritical) =>
        !recommended.includes(name) &&
        isCount(amount, critical) &&
        number(theirs) === (ofCritical ? criticals(named(rival)) : named(rival).counted.length),
    ],
    [/^The others fail (?:that check|those checks) too\.$/, () => own.counted.every(isShared)],
    [/^A setting fixes that\.$/, () => fixed() === 1 && own.counted.length === 1],
    [
      /^Settings fix (\d+) of the (\d+)\.$/,
      (some, all) => `${fixed()} ${own.counted.length}` === `${some} ${all}`,
    ],
    [
      /^One more serious finding would rule it out\.$/,
      () => !winsWith(own, own, [...own.counted, {}]),
    ],
    [
      /^If its worst finding were overturned, it would be recommended\.$/,
      () => overturned(own).some((counted) => winsWith(own, own, counted)),
    ],
    [
      /^It would drop out if/,
      () => field.some((one) => overturned(one).some((counted) => !winsWith(own, one, counted))),
    ],
    [
      /^Outside this comparison, it has (\d+) serious findings? in checks that not all had(?::(?: for one,)? it (.+))?\.$/,
      (amount, does) => outside().length === number(amount) && (!does || isOwn(outside(), does)),
    ],
    [/^It was not tested on (\d+) checks\.$/, (amount) => missed().length === number(amount)],
    [
      /^It was not tested on (.+)\.$/,
      (title) =>
        missed()
          .map(({ check }) => check.title)
          .join() === title,
    ],
    [
      /^(For example, it|It) (.+)\.$/,
      (lead, words) => {
        const all = words.split(", and ");
        const isWhole = all.length === own.counted.length;
        return all.every((does) => isOwn(own.counted, does)) && isWhole === (lead === "It");
      },
    ],
  ];
}

function isTrueOfAll(peers, amount, language, does) {
  return peers
    .flatMap(({ findings }) => findings)
    .some(({ key, check }) => {
      const met = peers.flatMap(({ had }) => had.filter((one) => one.key === key));
      const isSaid = (one) => one.failed && [one.does, `mishandles ${check.title}`].includes(does);
      const isLanguage = language === languageTitle(peers[0].language);
      return isLanguage && met.length === number(amount) && met.every(isSaid);
    });
}

function answerReaders(peers) {
  const { field, checks, recommended } = fieldOf(peers);
  const unrun = new Set(peers.flatMap(({ untested }) => untested.map(({ key }) => key)));
  return [
    [/^Tare recommends none here/, () => field.length < 2 || checks < 10],
    [
      /^Tare recommends (.+)\.$/,
      (names) =>
        names
          .split(/, | and /)
          .sort()
          .join() === recommended.toSorted().join(),
    ],
    [
      /^It compared (\d+) frameworks, with their default settings, on the (\d+) checks that all/,
      (frameworks, amount) => `${frameworks} ${amount}` === `${field.length} ${checks}`,
    ],
    [
      /^None was tested on (\d+) other checks?(?:, including every (\w+) check)?\.$/,
      (amount, suite) =>
        peers.every(({ had }) => had.every((one) => one.suite.name !== suite)) &&
        [...unrun].filter((key) => !peers.some(({ had }) => has(had, key))).length ===
          number(amount),
    ],
    [
      /^Each of the (\d+) (\S+) frameworks tested (.+)\.$/,
      (...words) => isTrueOfAll(peers, ...words),
    ],
  ];
}

function costReaders(results, { language, api, frameworks }) {
  const runnerOf = (name) => frameworks.find((row) => titleOf(row) === name)?.runner;
  const total = (tokens) => sum(Object.values(tokens));
  const billOf = (name) => {
    const { bill, note } = results.fidelity.find(
      (row) => row.runner === runnerOf(name) && row.api === api && row.bill,
    );
    const added = total(bill.tokens) - total(bill.baseline);
    return { ...bill, note, added, percent: (100 * added) / total(bill.baseline) };
  };
  const isBill = (name, sign, tokens, percent) =>
    billOf(name).added === sign * number(tokens) &&
    Math.abs(billOf(name).percent - sign * percent) <= 0.5;
  const timed = results.overhead.filter(
    (row) =>
      languageOf(row) === language &&
      row.workload === "standard" &&
      typeof row.netMs === "number" &&
      frameworks.some(({ runner }) => runner === row.runner),
  );
  const onApi = timed.some((row) => row.api === api) ? api : "chat";
  const times = timed.filter((row) => row.api === onApi && !row.runner.endsWith("/sdk-loop"));
  const usual = times.filter(({ variant }) => variant === "mcp");
  // The sentences that follow one that names a framework are about that framework.
  let [subject, time] = [];
  const isExtreme = (name, ms, sign) => {
    time = usual.find((row) => row.runner === runnerOf(name));
    return figure(time.netMs) === ms && usual.every((row) => sign * (row.netMs - time.netMs) <= 0);
  };
  const verdicts = () =>
    usual.flatMap((row) => time.versus?.find(({ id }) => id === row.id)?.verdict ?? []);
  const PARTS = { "tool definitions": "tools", "tool calls": "calls", "tool results": "results" };
  const about = (name) => {
    subject = name;
    return name;
  };
  return [
    [
      /^(.+) adds ([\d,]+) input tokens \((\d+)%\)/,
      (name, ...bill) => isBill(about(name), 1, ...bill),
    ],
    [
      /^(.+) sends ([\d,]+) input tokens \((\d+)%\) fewer/,
      (name, ...bill) => isBill(about(name), -1, ...bill),
    ],
    [
      /^Most of the difference is in (?:the )?(.+)\.$/,
      (place) => {
        const [{ tokens, baseline, added }, kind] = [billOf(subject), PARTS[place] ?? "prompt"];
        return (tokens[kind] - baseline[kind]) / added > 0.5;
      },
    ],
    [
      /^With (.+), the input tokens are within 1%/,
      (names) => names.split(/, | and /).every((name) => Math.abs(billOf(name).percent) < 1),
    ],
    [
      /^(.+) adds the least time to a conversation, (\S+) ms/,
      (name, ms) => isExtreme(name, ms, -1),
    ],
    [/^(.+) adds the most time, (\S+) ms/, (name, ms) => isExtreme(name, ms, 1)],
    [
      /^It is faster than (the other frameworks|those timed with it) by more/,
      (who) =>
        verdicts().every((verdict) => verdict === "faster") &&
        (who.startsWith("those") || verdicts().length === usual.length - 1),
    ],
    [/^Its lead over .+ is too small/, () => verdicts().some((verdict) => verdict !== "faster")],
    [/^This run cannot tell whether/, () => verdicts().length === 0],
    [/^It reconnects to its MCP server/, () => time.serversPerRun > 0],
    [
      /^In its `(.+)` set-up, it adds (\S+) ms\.$/,
      (variant, ms) =>
        times.some(
          (row) =>
            row.runner === time.runner && row.variant === variant && figure(row.netMs) === ms,
        ),
    ],
    [/^Times were taken on (.+)\.$/, (title) => onApi !== api && title === API_TITLES[onApi]],
    [/^"(.+)" is a plain loop/, (name) => runnerOf(name).endsWith("/sdk-loop")],
    [/^(.+)$/, (words) => billOf(subject).note?.includes(words) ?? false],
  ];
}

describe.each([
  ["the published run", published],
  ["that run with results withdrawn", withdrawn(published)],
])("%s", (_, results) => {
  const parts = partsOf(SUITES, results);
  const facts = Object.fromEntries(APIS.map((api) => [api, factsOn(results, api)]));
  const peersOf = ({ api, language }) => facts[api].filter((one) => one.language === language);
  const overviews = overviewsOf(parts, results.run).filter((one) => peersOf(one).length > 0);

  test("each recommendation, reason and cost is true of the frameworks that it names", () => {
    expect(overviews.filter(({ ranking }) => ranking.standings.length > 0)).not.toEqual([]);
    for (const overview of overviews) {
      const [peers, context] = [peersOf(overview), `${overview.language} on ${overview.api}`];
      const items = [...overview.answer.slice(1), ...overview.others.slice(1)].flatMap(
        (block) => block.items ?? block.text,
      );
      for (const item of items) {
        const name = item.lead?.slice(0, -1);
        const readers = name ? reasonReaders(name, peers) : answerReaders(peers);
        for (const one of sentencesOf(textOf(item).slice(name ? name.length + 2 : 0)))
          verify(one, readers, `${context} ${name ?? ""}`);
      }
      if (overview.ranking.standings.length > 0)
        expect(items.filter(({ lead }) => lead)).toHaveLength(peers.length);
      const readers = costReaders(results, overview);
      for (const one of overview.costs.flatMap(sentencesOf)) verify(one, readers, context);
    }
  });

  test("each count, in the table and on a framework's page, is that framework's own", () => {
    for (const overview of overviews) {
      const { recommended } = fieldOf(peersOf(overview));
      for (const { runner, name, had, findings, serious, untested } of peersOf(overview)) {
        const cell = (title) =>
          textOf(overview.columns.find((one) => one.title === title)?.cells.get(runner));
        const critical = serious.filter(({ severity }) => severity === "critical");
        const kinds = [critical, serious.filter((one) => one.fixed)].flatMap(
          (some) => some.length || [],
        );
        expect(cell("serious findings").match(/\d+/g).map(number)).toEqual([
          serious.length,
          ...kinds,
        ]);
        for (const suite of CHECKED) {
          const [failed, all, gaps] = [findings, had, untested].map(
            (entries) => entries.filter((one) => one.suite === suite).length,
          );
          const text = `${failed} of ${all}${gaps > 0 ? `, ${gaps} not tested` : ""}`;
          expect(all > 0 ? [text] : ["", "not tested"]).toContain(cell(suite.checks.column));
        }
        const own = parts
          .map(({ suite, rows }) => ({ suite, rows: rows.filter((row) => row.runner === runner) }))
          .filter(({ rows }) => rows.length > 0);
        const [, { text }] = frameworkBlocks(own, results.run, overview);
        const fixed = findings.filter((one) => one.fixed).length;
        expect(
          text
            .slice(text.indexOf(" passed "))
            .match(/\d+|none/g)
            .map(number),
        ).toEqual([
          had.length - findings.length,
          had.length,
          ...(untested.length > 0 ? [untested.length] : []),
          ...(findings.length > 0 ? [findings.length, serious.length, fixed] : []),
        ]);
        if (text.includes("Tare recommends"))
          expect(text.includes("It is among")).toBe(recommended.includes(name));
      }
    }
  });

  test("each headline holds on each API that it names, and is not true of all of its language", () => {
    const [, { items }, { text: total }] = headlineBlocks(parts, results.run);
    const rows = new Map(parts.flatMap((part) => part.rows.map((row) => [row.id, row])));
    const own = items
      .filter(({ row }) => row)
      .map(({ row, text }) => ({ row: rows.get(row), text }));
    expect(new Set(own.map(({ row }) => row.runner)).size).toBe(own.length);
    for (const { row, text } of own) {
      const language = languageOf(row);
      const apis = APIS.filter(
        (api) => text.includes(API_TITLES[api]) || text.includes("every model API"),
      );
      expect(apis).toContain(row.api);
      for (const api of apis) {
        const peers = peersOf({ api, language });
        const { name, findings } = peers.find(({ runner }) => runner === row.runner);
        const said = findings.find(({ does, check }) =>
          text.includes(`${name} (${languageTitle(language)}) ${does} (\`${check.id}\`)`),
        );
        expect([said?.row.api, fieldOf(peers).isShared(said), said?.fixed], text).toEqual([
          api,
          false,
          text.includes(" Fix: "),
        ]);
      }
    }
    for (const text of items.filter(({ row }) => !row)) {
      const [, title, ...words] = text.match(
        /^On (.+), each of the (\d+) (\S+) frameworks tested (.+) \(`/,
      );
      const all = facts[APIS.find((api) => API_TITLES[api] === title)];
      const peers = all.filter(({ language }) => languageTitle(language) === words[1]);
      expect(isTrueOfAll(peers, ...words), text).toBe(true);
    }
    const everyone = Object.values(facts).flat();
    const distinct = everyone.flatMap(({ runner, findings }) =>
      findings.map(({ key }) => runner + key),
    );
    expect(total.match(/[\d,]+(?= f)/g).map(number)).toEqual([
      new Set(distinct).size,
      new Set(everyone.map(({ runner }) => runner)).size,
    ]);
  });
});
