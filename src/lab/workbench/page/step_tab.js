// The tab that steps through a run. Each step is a job of its own, in which the debugger runs the program from its
// start. So going back costs no more than going forward.
"use strict";

/** The panes that show one state of the machine. A value that the last move has changed is marked. */
class MachinePanes {
    /**
     * @param {Bench} bench
     * @param {View} view
     * @param {(commands: string) => void} look Asks about the same step again, after these commands.
     */
    constructor(bench, view, look) {
        this.bench = bench;
        /** @type {MachineState | null} */
        this.state = null;
        /** @type {MachineState | null} */
        this.before = null;
        /** @type {Pane<Placed & {number: number}>} */
        this.code = new Pane(view, {
            title: "Code",
            draw: (line) => drawInstruction(line),
            classOf: ({ number }) => number === this.state?.code_line ? "lit" : "",
        });
        /** @type {Pane<string>} */
        this.frames = new Pane(view, {
            title: "Call stack",
            draw: (text) => [text],
            onChoose: (_, number) => look(`f ${number}`),
        });
        /** @type {Pane<string>} */
        this.variables = new Pane(view, {
            title: "Variables",
            draw: (text) => [this.marked(text, linesOfOutput(this.before?.variables ?? "").includes(text))],
            whyEmpty: bench.workspace.choices.level === "0" ? "None are visible here." : "They are known only at -O0.",
        });
        this.registerGrid = element("div", "registers");
        this.registers = new PaneFrame(view, { title: "Registers" }, this.registerGrid);
        this.region = chooser(view, "Part of the memory", [["stack", "stack"], ["data", "global data"]]);
        /** @type {Pane<MemoryWord>} */
        this.memory = new Pane(view, {
            title: "Memory",
            control: this.region.root,
            draw: (word) => this.drawWord(word),
        });
        this.output = outputPane(view, "");
        this.root = beside(above(sized("wide", this.code.root), sized("narrow", this.output.root)),
            above(sized("narrow", this.frames.root), sized("narrow", this.variables.root), this.registers.root,
                this.memory.root));
    }

    /**
     * @param {string} text
     * @param {boolean} isSame
     */
    marked(text, isSame) {
        return styled(isSame || !this.before ? "" : "changed", text);
    }

    /** @param {MemoryWord} word */
    drawWord({ address, value }) {
        const isMiniMachine = this.bench.workspace.choices.target === "mm";
        const earlier = [...this.before?.stack ?? [], ...this.before?.data ?? []]
            .find((old) => old.address === address);
        return [styled("faint", `${isMiniMachine ? address : `0x${address.toString(16).padStart(8, "0")}`} `),
            this.marked(String(value), !earlier || earlier.value === value),
            styled("label", address === this.state?.stack_pointer ? " ← sp" : "")];
    }

    /** @param {MachineState} state */
    show(state) {
        this.before = state.step === this.state?.step ? this.before : this.state;
        this.state = state;
        const code = state.code.map((line, index) => ({ ...line, number: index + 1 }))
            .filter(({ text }) => !/^\s*([#*]|$)/.test(text));
        this.code.setRows(code, code.findIndex(({ number }) => number === state.code_line));
        this.code.setSubtitle(state.code_line === 0 ? "the machine is in the library" : "");
        this.frames.setRows(state.frames, state.frame);
        this.frames.setSubtitle(state.frame_count > state.frames.length ? `${state.frame_count} calls deep` : "");
        this.variables.setRows(linesOfOutput(state.variables ?? ""));
        this.registerGrid.replaceChildren(...state.registers.map(({ name, value }, index) =>
            styled("register", styled("faint", `${name} `),
                this.marked(value, this.before?.registers[index]?.value === value))));
        const changed = this.registerGrid.querySelector(".changed");
        if (changed) {
            scrollIntoSight(this.registers.scroller, changed);
        }
        this.memory.setRows(this.region.value === "stack" ? state.stack : state.data);
        const lines = linesOfOutput(state.output);
        this.output.setRows(lines, lines.length - 1);
        this.bench.editors.editors.program.lightLine(this.bench.results.run.isOld ? 0 : state.line);
    }
}

/** Moves through a run. Moves are made one after the other, since each starts where the one before has ended. */
class Stepper {
    /**
     * @param {Bench} bench
     * @param {View} view
     * @param {MachineState} end
     */
    constructor(bench, view, end) {
        this.bench = bench;
        this.end = end;
        /** @type {string[]} The debugger's commands that are still to be carried out. */
        this.moves = [];
        this.isShowing = true;
        this.panes = new MachinePanes(bench, view, (commands) => this.move(commands));
        this.ending = endingLine(end);
        /** @type {Player} */
        this.player = new Player(view, { count: end.step + 1, show: () => this.move("") });
        const lines = toolRow(button("Previous line", () => this.move("e")), button("Next line", () => this.move("n")),
            button("Run to the cursor's line", () =>
                this.move(`b line ${bench.editors.editors.program.code.getCursor().line + 1}\ng`)),
            button("End", () => this.player.go(end.step)));
        this.root = above(this.player.root, lines, this.ending, this.panes.root);
        this.ending.hidden = true;
        view.onLeave(() => {
            this.isShowing = false;
            bench.editors.editors.program.lightLine(0);
        });
    }

    /** @param {string} commands Empty to show the player's step. */
    move(commands) {
        if (this.moves.length > 1 && commands === "" && this.moves.at(-1) === "") {
            return; // one request is waiting already, and it will take the player's step as it is then
        }
        if (this.moves.push(commands) === 1) {
            this.bench.track(this.makeMoves());
        }
    }

    async makeMoves() {
        for (; this.moves.length > 0 && this.isShowing; this.moves.shift()) {
            const { step } = this.player;
            const isPastEnd = step === this.end.step && /^[nb]/.test(this.moves[0]);
            const commands = isPastEnd ? "" : this.moves[0];
            const state = step === this.end.step && !commands ? this.end : await this.stateAfter(step, commands);
            if (state && this.isShowing && this.player.step === step) {
                this.arriveAt(state.step > this.end.step ? this.end : state);
            } else if (state && this.isShowing) {
                this.panes.show(state); // the player has gone on meanwhile, and the next move follows it
            }
        }
    }

    /**
     * @param {number} step
     * @param {string} commands
     * @returns {Promise<MachineState | null>}
     */
    async stateAfter(step, commands) {
        const { shown } = this.bench.results.run;
        const job = { kind: "debug", ...shown?.inputs, ...JSON.parse(shown?.options ?? "{}") };
        const answer = await runOnce({ ...job, commands: `s ${step}\n${commands}` });
        this.bench.notices.outcome = answer.output ? this.bench.notices.outcome : complaintIn(answer);
        return jsonIn(answer);
    }

    /** @param {MachineState} state */
    arriveAt(state) {
        this.ending.hidden = state.step !== this.end.step;
        this.panes.show(state);
        if (state.step !== this.player.step) {
            const waiting = this.moves.length;
            this.player.moveTo(state.step);
            this.moves.length = waiting; // without the request for this step, which the player has just made
        }
    }
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function stepTab(bench) {
    const { results, workspace } = bench;
    return {
        name: "Step by step",
        about: "Next and Back move by one instruction. The highlighted instruction is the next to run.",
        ask: () => {
            if (!workspace.compiles) {
                return [];
            }
            results.askAboutProgram(results.run, { commands: "g" });
            return [results.run];
        },
        build: (view) => {
            if (!workspace.compiles) {
                return notice(whyNotCompiled(workspace));
            }
            const end = results.run.value;
            return end ? new Stepper(bench, view, end).root : placeholder(results.run, results.build);
        },
    };
}
