// Runs many programs on MARS in one Java process, since starting one takes far longer than a small program does.
//
//     java -cp mars.jar RunMany.java STEPS FILE...
//
// Each FILE reads FILE.in. Its output goes to FILE.out. FILE.result gets "refused", "fault", "endless", or "exit" with
// the status and FinalCycle.
import java.io.*;
import java.lang.reflect.Field;
import java.nio.file.*;
import java.util.*;
import mars.*;
import mars.mips.hardware.*;
import mars.mips.instructions.syscalls.RandomStreams;
import mars.util.*;

public class RunMany {
    /** Set when MARS's simulating thread dies of a Java exception, as it does on reading past the end of input. */
    static volatile boolean hasCrashed;

    public static void main(String[] arguments) throws Exception {
        Globals.initialize(false);
        Thread.setDefaultUncaughtExceptionHandler((thread, exception) -> hasCrashed = true);
        for (String file : Arrays.asList(arguments).subList(1, arguments.length)) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(Files.readAllBytes(Path.of(file + ".in"))));
            System.setOut(new PrintStream(output, true, "UTF-8"));
            Files.writeString(Path.of(file + ".result"), run(file, Integer.parseInt(arguments[0])));
            Files.write(Path.of(file + ".out"), output.toByteArray());
        }
        System.exit(0);
    }

    static Field field(Class<?> owner, String name) throws Exception {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    static void forgetLastProgram() throws Exception {
        field(SystemIO.class, "inputReader").set(null, null);
        ((Map<?, ?>) field(RandomStreams.class, "randomStreams").get(null)).clear();
        Globals.memory.deleteObservers();
        RegisterFile.resetRegisters();
        Coprocessor0.resetRegisters();
        Coprocessor1.resetRegisters();
        Globals.exitCode = 0;
        hasCrashed = false;
    }

    static String run(String file, int steps) throws Exception {
        forgetLastProgram();
        MIPSprogram program = new MIPSprogram();
        try {
            program.assemble(program.prepareFilesForAssembly(new ArrayList<>(List.of(file)), file, null), true, false);
        } catch (ProcessingException | RuntimeException | StackOverflowError refusal) {
            return "refused";
        }
        RegisterFile.initializeProgramCounter(false);
        InstructionStatisticsDump statistics = new InstructionStatisticsDump();
        try {
            if (!program.simulate(steps)) {
                return hasCrashed ? "fault" : "endless";
            }
        } catch (ProcessingException fault) {
            return "fault";
        }
        InstructionStatisticsHelper counts =
            (InstructionStatisticsHelper) field(InstructionStatisticsDump.class, "m_helper").get(statistics);
        counts.updateFinalCycle();
        return "exit " + (Globals.exitCode & 255) + " " + Math.round(counts.getFinalCycle());
    }
}
