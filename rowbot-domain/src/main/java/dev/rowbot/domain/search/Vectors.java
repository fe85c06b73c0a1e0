package dev.rowbot.domain.search;

/** Arithmetic on embedding vectors of equal length. */
public final class Vectors {
    private Vectors() {}

    public static float dot(float[] left, float[] right) {
        // Four sums do not wait for each other, and the JIT compiler may not reorder one.
        float first = 0;
        float second = 0;
        float third = 0;
        float fourth = 0;
        int at = 0;
        for (; at + 3 < left.length; at += 4) {
            first += left[at] * right[at];
            second += left[at + 1] * right[at + 1];
            third += left[at + 2] * right[at + 2];
            fourth += left[at + 3] * right[at + 3];
        }
        for (; at < left.length; at++) {
            first += left[at] * right[at];
        }
        return first + second + third + fourth;
    }

    /** Adds {@code weight} times {@code other} to {@code sum}, in place. */
    public static void add(float[] sum, float weight, float[] other) {
        for (int at = 0; at < sum.length; at++) {
            sum[at] += weight * other[at];
        }
    }

    /** Scales {@code vector} to length one, in place, and returns it. */
    public static float[] unit(float[] vector) {
        float length = (float) Math.sqrt(dot(vector, vector));
        for (int at = 0; length > 0 && at < vector.length; at++) {
            vector[at] /= length;
        }
        return vector;
    }
}
