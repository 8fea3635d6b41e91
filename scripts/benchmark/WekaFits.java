import java.io.FileReader;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;

/** Prints the CPU seconds of one warm fit, for an ARFF file and each classifier given as "class options". */
public class WekaFits {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new FileReader(arguments[0]));
        data.setClassIndex(data.numAttributes() - 1);
        for (String spec : Arrays.copyOfRange(arguments, 1, arguments.length)) {
            double least = Double.MAX_VALUE;
            // The first batches warm the compiler. The fastest one counts, in Weka's favour.
            for (int batch = 0; batch < 3; batch++) least = Math.min(least, secondsPerFit(spec, data));
            System.out.println(least);
        }
    }

    /** This thread's time only, so Weka is not charged for its garbage collector or its compiler. */
    static double secondsPerFit(String spec, Instances data) throws Exception {
        var clock = ManagementFactory.getThreadMXBean();
        long start = clock.getCurrentThreadCpuTime(), spent;
        int fits = 0;
        do {
            String[] words = Utils.splitOptions(spec);
            Classifier.forName(words[0], Arrays.copyOfRange(words, 1, words.length)).buildClassifier(data);
            fits++;
            spent = clock.getCurrentThreadCpuTime() - start;
        } while (spent < 200_000_000);
        return spent / 1e9 / fits;
    }
}
