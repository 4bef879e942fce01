"use strict";
// Checks players' rows as docs/formats.md describes: the chain, the witnessed rolls, and a receipt.
{
  const COLUMNS = ["seq", "at", "fight", "round", "command", "public", "seal", "hash"];
  const COMMITMENT = /next roll is witnessed\. Commitment: ([0-9a-f]{64})$/;
  const WITNESSED = /^Witnessed: secret ([0-9a-f]{64}) gives ((?:d[1-9][0-9]?:[0-9]{1,2} )+)with the word (.+)$/;
  const RECEIPT = /\brb-([0-9]{1,15})-([0-9a-f]{32})\b/g;
  const BEFORE_A_QUOTE = /^(?:(?:Round [0-9]+|(?:Void|Now)(?:, round [0-9]+)?): )?$/;
  const AFTER_A_QUOTE = ["", ", and restores it", ", which changes nothing that was told"];
  const BATCH = 500;
  const LARGEST_FILE = 500e6;

  /** A plain no. Any other error means that nothing could be checked. */
  class Fault extends Error {}

  const bytes = text => new TextEncoder().encode(text);
  const hex = buffer => Array.from(new Uint8Array(buffer), byte => byte.toString(16).padStart(2, "0")).join("");
  const sha256 = async (...fields) => hex(await crypto.subtle.digest("SHA-256", bytes(fields.join("\0"))));

  function logOfPage(page) {
    const { before, rows } = JSON.parse(page.getElementById("log").textContent);
    const named = rows.map(row => Object.fromEntries(COLUMNS.map((column, at) => [column, row[at]])));
    return { before: { seq: before[0], hash: before[1] }, rows: named, page };
  }

  async function logOfExport(text) {
    const [header, ...rows] = text.split("\n").filter(line => line.trim()).map((line, at) => {
      try {
        return JSON.parse(line) ?? {};
      } catch {
        throw at ? new Fault(`Event #${at} cannot be read.`) : new Error("That is no export, and no such page.");
      }
    });
    if (header?.format !== "roundbook") throw new Error("That is no export, and no such page.");
    for (const row of header.players ? [] : rows) row.seal = await sha256(row.salt, row.type, row.names, row.text, row.body);
    return { before: { seq: 0, hash: "0".repeat(64) }, rows, events: header.events };
  }

  async function logOfFile(file) {
    if (file.size > LARGEST_FILE) throw new Error("That file is over 500 MB. Use the Python script.");
    const text = await file.text();
    if (!text.trimStart().startsWith("<")) return logOfExport(text);
    const page = new DOMParser().parseFromString(text, "text/html");
    if (!page.getElementById("log")) throw new Error("That page carries no rows to check.");
    return logOfPage(page);
  }

  async function witnessedFaces(secret, word, sizes) {
    const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const faces = [];
    for (let count = 0; faces.length < sizes.length; count++) {
      const [byte] = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(`${word}:${count}`)));
      const sides = sizes[faces.length];
      if (byte < 256 - (256 % sides)) faces.push((byte % sides) + 1);
    }
    return faces;
  }

  /** Says whether the row is a witnessed roll. */
  async function checkRoll(row, commitments) {
    commitments.add(COMMITMENT.exec(row.public)?.[1]);
    const [, secret, dice, word] = WITNESSED.exec(row.public) ?? [];
    if (!secret) return false;
    const pairs = dice.trim().split(" ").map(die => die.slice(1).split(":").map(Number));
    const faces = await witnessedFaces(secret, word, pairs.map(([sides]) => sides));
    if (!commitments.has(await sha256(secret)) || pairs.some(([, face], at) => face !== faces[at])) {
      throw new Fault(`Event #${row.seq}: its dice do not follow from a commitment and the word.`);
    }
    return true;
  }

  /** The elements that show each row, whole or by its first line. */
  function shownOn(page) {
    const shown = new Map();
    for (const element of page.querySelectorAll("[data-seq], [data-quotes]")) {
      const seq = Number(element.dataset.seq ?? element.dataset.quotes);
      shown.set(seq, [...(shown.get(seq) ?? []), element]);
    }
    return shown;
  }

  function quotes(text, row) {
    const ends = AFTER_A_QUOTE.map(after => row.public.split("\n")[0] + after);
    return ends.some(end => text.endsWith(end) && BEFORE_A_QUOTE.test(text.slice(0, -end.length)));
  }

  function checkShown(row, elements = []) {
    const altered = elements.find(({ dataset, textContent }) =>
      dataset.quotes ? !quotes(textContent, row) : textContent !== row.public);
    altered?.classList.add("altered");
    if (altered) throw new Fault(`Event #${row.seq} is not shown as it was written.`);
    if (row.public && !elements.some(element => element.dataset.seq)) throw new Fault(`Event #${row.seq} is left out.`);
  }

  /** Throws for the first bad event. Gives the number of witnessed rolls. */
  async function check({ before, rows, events, page }) {
    const commitments = new Set(), shown = page && shownOn(page);
    let witnessed = 0;
    for (let start = 0; start < rows.length; start += BATCH) {
      const batch = rows.slice(start, start + BATCH);
      const hashes = await Promise.all(batch.map((row, at) =>
        sha256((rows[start + at - 1] ?? before).hash, ...COLUMNS.slice(0, -1).map(column => row[column]))));
      for (const [at, row] of batch.entries()) {
        const seq = before.seq + start + at + 1;
        if (row.seq !== seq) throw new Fault(`Event #${seq} is missing or out of place.`);
        if (row.hash !== hashes[at]) throw new Fault(`Event #${seq} is not as it was written.`);
        witnessed += await checkRoll(row, commitments);
        if (shown) checkShown(row, shown.get(seq));
        shown?.delete(seq);
      }
    }
    for (const seq of shown?.keys() ?? []) throw new Fault(`Event #${seq} is shown, but has no row.`);
    if (events !== undefined && events !== rows.length) throw new Fault(`It ends at event #${rows.length} of ${events}.`);
    return witnessed;
  }

  const lastOf = log => log.before.seq + log.rows.length;
  const hashAt = (log, seq) => (seq === log.before.seq ? log.before : log.rows[seq - log.before.seq - 1])?.hash;
  const spanOf = log => `events #${log.before.seq + 1} to #${lastOf(log)}`;

  function checkReceipts(text, log) {
    const receipts = [...text.toLowerCase().matchAll(RECEIPT)].map(([, seq, digest]) => ({ seq: Number(seq), digest }));
    if (!receipts.length) throw new Error("That is no receipt. One reads rb-, a number, a hyphen and 32 hexadecimal digits.");
    for (const { seq, digest } of receipts) {
      const hash = hashAt(log, seq);
      if (!hash && log.events !== undefined) throw new Fault(`The receipt covers event #${seq}, and the export ends sooner.`);
      if (!hash) throw new Error(`The receipt is for event #${seq}, and this has ${spanOf(log)}. Ask for a players' export.`);
      if (!hash.startsWith(digest)) throw new Fault(`The receipt does not match: the history up to event #${seq} is another.`);
    }
    return `The receipt holds: nothing up to event #${Math.max(...receipts.map(each => each.seq))} has changed.`;
  }

  function compare(ours, theirs) {
    const first = Math.max(ours.before.seq, theirs.before.seq), last = Math.min(lastOf(ours), lastOf(theirs));
    for (let seq = first; seq <= last; seq++) {
      if (hashAt(ours, seq) !== hashAt(theirs, seq)) {
        throw new Fault(`It and this page differ ${seq === first ? "at or before" : "from"} event #${seq}.`);
      }
    }
    return first <= last ? `It agrees with this page up to event #${last}.` : "It has no event in common with this page.";
  }

  /** Runs a check, and gives its answer in words. */
  async function answer(work) {
    try {
      if (!crypto.subtle) throw new Error("This browser offers no WebCrypto here. Save the page, and open the file.");
      return { word: "yes", said: `Yes. ${await work()}` };
    } catch (error) {
      return error instanceof Fault ? { word: "no", said: `No. ${error.message}` } : { word: "", said: `Not checked. ${error.message}` };
    }
  }

  function show(element, { word, said }) {
    element.className = word;
    element.textContent = said;
  }

  async function describe(log) {
    const witnessed = await check(log);
    if (log.page) checkReceipts(log.page.querySelector("#check code")?.textContent ?? "", log);
    const rolls = witnessed ? `, and ${witnessed} witnessed ${witnessed > 1 ? "rolls follow" : "roll follows"} from a commitment` : "";
    return `The chain is whole for ${spanOf(log)}${rolls}.`;
  }

  const element = id => document.getElementById(id);
  const ownCheck = answer(async () => `${await describe(logOfPage(document))} Each numbered line here is its row's own.`);
  ownCheck.then(own => {
    show(element("own"), own);
    show(element("badge"), { word: own.word, said: own.word === "yes" ? "✓ Checked" : own.said });
  });

  let asked = 0, checkedFile;
  async function checkWhatIsGiven() {
    const mine = ++asked, receipt = element("receipt").value.trim();
    element("own").hidden = Boolean(checkedFile || receipt); // So that its yes is not taken for the answer.
    show(element("verdict"), { word: "", said: checkedFile ? "Checking…" : "" });
    if (!checkedFile && !receipt) return;
    const verdict = await answer(async () => {
      const own = await ownCheck;
      if (own.word === "no") throw new Fault(`This page is at fault. ${own.said.slice("No. ".length)}`);
      const ours = logOfPage(document), file = await checkedFile;
      return [file?.said, file && compare(ours, file.log), receipt && checkReceipts(receipt, file?.log ?? ours)].filter(Boolean).join(" ");
    });
    if (mine !== asked) return;
    show(element("verdict"), verdict);
    element("verdict").scrollIntoView({ block: "nearest" });
  }

  /** Another page could hide or restyle its words, so they are drawn here from its rows. */
  function list(rows) {
    const told = rows.filter(row => row.public).map(row => `#${row.seq} ${row.public}`);
    element("theirs").hidden = !told.length;
    element("theirs").lastElementChild.textContent = told.join("\n");
  }

  async function checkFile(file) {
    const log = await logOfFile(file), said = await describe(log);
    list(log.rows);
    return { log, said: log.page ? `${said} That is no promise of what it displays: read its lines below.` : said };
  }

  function take(file) {
    list([]);
    checkedFile = file && checkFile(file);
    checkWhatIsGiven();
  }

  element("receipt").addEventListener("input", checkWhatIsGiven);
  element("file").addEventListener("change", event => take(event.target.files[0]));
  addEventListener("dragover", event => event.preventDefault());
  addEventListener("drop", event => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    element("file").files = event.dataTransfer.files;
    element("check").scrollIntoView();
    take(event.dataTransfer.files[0]);
  });
}
