// Asks the server for results. Only the answer to the latest question is ever taken, and the last good result is kept.
"use strict";

const pageName = crypto.randomUUID();

/**
 * A failure to reach the server is an answer too.
 * @param {object} job
 * @param {AbortSignal | null} signal
 * @returns {Promise<JobAnswer>}
 */
function runOnce(job, signal = null) {
    return server.run({ channel: crypto.randomUUID(), ...job }, signal)
        .catch((error) => ({ status: 2, stopped: `${reasonOf(error)}.`, errors: "", output: "" }));
}

/** A series of jobs, each of which replaces the one before. The server kills a job that has been replaced. */
class Channel {
    /**
     * @param {string} name
     * @param {() => void} onAnswer
     */
    constructor(name, onAnswer) {
        this.name = name;
        this.onAnswer = onAnswer;
        this.serial = 0;
        this.question = "";
        /** @type {JobAnswer | null} */
        this.answer = null;
        /** @type {AbortController | null} */
        this.pending = null;
    }

    /**
     * Gives the answer if it is known already.
     * @param {object} job
     */
    ask(job) {
        const question = JSON.stringify(job);
        if (question !== this.question) {
            this.question = question;
            this.send(job);
        }
        return this.answer;
    }

    /** @param {object} job */
    async send(job) {
        this.pending?.abort();
        const pending = this.pending = new AbortController();
        this.answer = null;
        const place = { channel: `${pageName} ${this.name}`, serial: ++this.serial };
        const answer = await runOnce({ ...job, ...place }, pending.signal);
        if (this.pending === pending) {
            this.pending = null;
            this.answer = answer;
            this.onAnswer();
        }
    }
}

/** @template Value */
class LiveResult {
    /**
     * @param {string} kind One of those in job_commands.cpp.
     * @param {(answer: JobAnswer) => Value | null} read
     * @param {(value: Value) => boolean} isGood A value that is not good is shown only if there is no better one.
     */
    constructor(kind, read, isGood = () => true) {
        this.kind = kind;
        this.read = read;
        this.isGood = isGood;
        this.present = new Channel(`${kind} ${LiveResult.all.length}`, () => LiveResult.onAnswer());
        this.earlier = new Channel(`earlier ${kind} ${LiveResult.all.length}`, () => LiveResult.onAnswer());
        LiveResult.all.push(this);

        /** @type {JobAnswer | null} The latest answer about the editors' texts. */
        this.answer = null;
        /** @type {Value | null} What that answer holds, good or not. */
        this.latest = null;
        /** @type {{value: Value, inputs: JobInputs, options: string, answer: JobAnswer} | null} What to show. */
        this.shown = null;
        /** @type {JobInputs | null} */
        this.goodInputs = null;
        this.isWaiting = false;
    }

    /** @type {LiveResult<any>[]} */
    static all = [];
    static onAnswer = () => {};

    get value() {
        return this.shown?.value ?? null;
    }

    /**
     * The value, unless it was made with another choice for this option.
     * @param {string} option
     * @param {string} choice
     */
    valueWith(option, choice) {
        return this.shown && JSON.parse(this.shown.options)[option] === choice ? this.shown.value : null;
    }

    get hasFailed() {
        return this.answer !== null && (this.latest === null || !this.isGood(this.latest));
    }

    /** Whether the value belongs to an earlier text, because the present one is broken. */
    get isOld() {
        return this.hasFailed && this.shown !== null && this.shown.answer !== this.answer;
    }

    /** Another program or language has been opened, so the old results mean nothing. */
    forget() {
        this.answer = this.latest = this.shown = this.goodInputs = null;
    }

    /**
     * Brings the result up to date, as far as the answers have come.
     * @param {JobInputs} inputs
     * @param {object} options
     * @param {JobInputs | null} spareInputs Texts that are known to work, in case this has never had any.
     */
    ask(inputs, options = {}, spareInputs = null) {
        const job = { kind: this.kind, ...options };
        const key = JSON.stringify(options);
        const answer = this.present.ask({ ...job, ...inputs });
        this.isWaiting = answer === null;
        if (answer && answer !== this.answer) {
            this.answer = answer;
            this.latest = this.read(answer);
            this.goodInputs = this.hasFailed ? this.goodInputs : inputs;
        }
        const earlierInputs = this.goodInputs ?? spareInputs;
        if (!answer || this.shown?.answer === answer) {
            return;
        }
        if (this.latest !== null && (!this.hasFailed || !earlierInputs)) {
            this.shown = { value: this.latest, inputs, options: key, answer };
        } else if (earlierInputs && this.shown?.options !== key) {
            this.askAboutEarlier(job, earlierInputs, key);
        }
    }

    /**
     * While the text is broken, the user can still go to another view of the last good text.
     * @param {object} job
     * @param {JobInputs} inputs
     * @param {string} options
     */
    askAboutEarlier(job, inputs, options) {
        const answer = this.earlier.ask({ ...job, ...inputs });
        const value = answer && this.read(answer);
        this.isWaiting = answer === null;
        if (answer) {
            this.shown = value !== null ? { value, inputs, options, answer } : null;
        }
    }
}
