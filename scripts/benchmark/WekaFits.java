import java.io.FileReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;

/**
 * The benchmark's clock for Weka. It counts this thread's time only, so Weka is not charged for its garbage collector or
 * its compiler. A classifier is given as "class options".
 */
public class WekaFits {
    static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

    public static void main(String[] arguments) throws Exception {
        String[] rest = Arrays.copyOfRange(arguments, 3, arguments.length);
        int rows = Integer.parseInt(arguments[2]);
        if (arguments[0].equals("fit")) fit(arguments[1], rows, rest);
        else alongside(new Instances(read(arguments[1]), 0, rows), rest);
    }

    /** "fit CLASSIFIER ROWS FILE...": as crates/io/examples/time_fits.rs. The first batches warm the compiler. */
    static void fit(String spec, int rows, String[] files) throws Exception {
        Instances[] all = new Instances[files.length], trains = new Instances[files.length];
        for (int at = 0; at < files.length; at++) trains[at] = new Instances(all[at] = read(files[at]), 0, rows);
        Classifier[] fits = new Classifier[files.length];
        double began = seconds(), least = Double.MAX_VALUE, error = 0;
        for (int batch = 0; batch < 20 && seconds() - began < 4; batch++) {
            double start = seconds();
            int count = 0;
            for (; seconds() - start < 0.1; count += files.length)
                for (int at = 0; at < files.length; at++) fits[at] = build(spec, trains[at]);
            least = Math.min(least, (seconds() - start) / count);
        }
        for (int at = 0; at < files.length; at++) {
            int tested = all[at].numInstances() - rows;
            for (int row = rows; row < rows + tested; row++) {
                var project = all[at].instance(row);
                error += Math.abs(fits[at].classifyInstance(project) - project.classValue()) / tested / files.length;
            }
        }
        System.out.println(least + " " + error);
    }

    /**
     * "alongside FILE ROWS CLASSIFIER...": warms up, says so, and then fits each classifier in turn until a line comes
     * in. It prints the mean seconds of a fit.
     */
    static void alongside(Instances train, String[] specs) throws Exception {
        for (double start = seconds(); seconds() - start < 3;) for (String spec : specs) build(spec, train);
        System.out.println("warm");
        double start = seconds();
        int count = 0;
        for (; count == 0 || System.in.available() == 0; count += specs.length) for (String spec : specs) build(spec, train);
        System.out.println((seconds() - start) / count);
    }

    static double seconds() {
        return CLOCK.getCurrentThreadCpuTime() / 1e9;
    }

    static Instances read(String file) throws Exception {
        Instances data = new Instances(new FileReader(file));
        data.setClass(data.attribute("effort"));
        return data;
    }

    static Classifier build(String spec, Instances train) throws Exception {
        String[] words = Utils.splitOptions("weka.classifiers." + spec);
        Classifier classifier = Classifier.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
        classifier.buildClassifier(train);
        return classifier;
    }
}
