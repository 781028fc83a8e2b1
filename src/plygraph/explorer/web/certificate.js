// A proof's cases and steps, from the columns that proof_data.py writes. A set of moves is a bigint with a bit for each.

/**
 * @typedef {{holder: string, aim: string, lastPly: number | null}} Claim
 *
 * @typedef {object} Facts
 * @property {Claim[]} claims
 * @property {number} firstSteps so many claims have a first step, and those steps come first
 * @property {Record<string, number>} plays the claim that each player follows, if they have one
 * @property {string[]} reasons
 * @property {number[][]} symmetries
 * @property {string} movers by ply, for an imagined game, which may outlast the real one
 * @property {boolean} crossing whether each of X's lines meets each of O's
 * @property {number} bytes in a set of moves
 * @property {number} across the places in a row of the graph
 *
 * @typedef {object} Step
 * @property {number[]} answers
 * @property {string} reason
 * @property {number[]} run
 * @property {number[][]} pairs
 * @property {number} target a case, or -1
 * @property {number[] | undefined} symmetry
 */

/** Where each of a list of runs starts, and then the end. @param {Int32Array} lengths @param {number} first */
function runStarts(lengths, first) {
  const starts = [first];
  for (const [i, length] of lengths.entries()) starts.push(starts[i] + length);
  return starts;
}

export class Certificate {
  /** @param {import("./data.js").Data} data @param {Facts} facts */
  constructor(data, facts) {
    const { caseSteps, stepAnswers, stepRun, stepPairs } = data.columns;
    this.data = data;
    this.facts = facts;
    this.cases = caseSteps.length;
    this.firstStep = runStarts(caseSteps, facts.firstSteps);
    this.firstMove = runStarts(
      stepAnswers.map((answers, step) => answers + stepRun[step] + 2 * stepPairs[step]),
      0,
    );
  }

  /** @param {number} number @returns {Step} */
  step(number) {
    const { stepMoves, stepAnswers, stepRun, stepReason, stepTarget, stepSymmetry } = this.data.columns;
    const moves = [...stepMoves.subarray(this.firstMove[number], this.firstMove[number + 1])];
    const [answers, run] = [moves.splice(0, stepAnswers[number]), moves.splice(0, stepRun[number])];
    return {
      answers,
      reason: this.facts.reasons[stepReason[number]],
      run,
      pairs: moves.flatMap((move, i) => (i % 2 ? [] : [[move, moves[i + 1]]])),
      target: stepTarget[number],
      symmetry: this.facts.symmetries[stepSymmetry[number]],
    };
  }

  /** The step that meets a reply in a case, if one does. @param {number} number @param {number} reply */
  stepFor(number, reply) {
    const served = (this.set("caseServed", number) >> BigInt(reply)) & 1n;
    return served ? this.stepForOthers(number) : this.listedStep(number, reply);
  }

  /** The step for any reply that has none of its own. @param {number} number of a case */
  stepForOthers(number) {
    return this.listedStep(number, -1);
  }

  /** @param {number} number of a case @param {number} reply */
  listedStep(number, reply) {
    const place = this.data.columns.stepReply
      .subarray(this.firstStep[number], this.firstStep[number + 1])
      .indexOf(reply);
    return place < 0 ? undefined : this.step(this.firstStep[number] + place);
  }

  /** @param {string} column @param {number} number of a case */
  set(column, number) {
    const { bytes } = this.facts;
    const own = this.data.columns[column].subarray(bytes * number, bytes * (number + 1));
    return own.reduceRight((set, byte) => (set << 8n) | BigInt(byte), 0n);
  }

  /** The cases that one leads to. The start is -1. @param {number} number */
  cited(number) {
    const [from, to] = number < 0 ? [0, this.firstStep[0]] : this.firstStep.slice(number, number + 2);
    return [...new Set(this.data.columns.stepTarget.subarray(from, to))].filter((target) => target >= 0);
  }
}
