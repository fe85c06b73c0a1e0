package dev.rowbot.adapters.embeddings;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.rowbot.domain.search.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.FloatBuffer;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Map;

/** The loaded model, on ONNX Runtime. Thread-safe. */
final class SentenceModel implements AutoCloseable {
    static final String NAME = "all-minilm-l6-v2-q";
    static final int DIMENSIONS = 384;

    private final OrtEnvironment runtime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    private final WordPieces pieces;
    private final OrtSession session;

    SentenceModel() throws IOException {
        try (InputStream vocabulary = resource("-tokenizer.json");
                InputStream weights = resource(".onnx");
                var options = new OrtSession.SessionOptions()) {
            runtime.setTelemetry(false);
            // The texts are short, so more threads would only spin on cores that the user's commands need.
            options.setIntraOpNumThreads(1);
            pieces = WordPieces.read(vocabulary);
            session = runtime.createSession(weights.readAllBytes(), options);
        } catch (OrtException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    static InputStream resource(String suffix) throws IOException {
        InputStream stream = SentenceModel.class.getResourceAsStream("/" + NAME + suffix);
        if (stream == null) {
            throw new NoSuchFileException(NAME + suffix, null, "it is not on the class path");
        }
        return stream;
    }

    /** Returns the mean of the tokens' vectors, scaled to length one. */
    float[] embed(String text) throws IOException {
        long[] ids = pieces.ids(text);
        long[] ones = new long[ids.length];
        Arrays.fill(ones, 1);
        try (OnnxTensor tokens = row(ids);
                OnnxTensor mask = row(ones);
                OnnxTensor types = row(new long[ids.length]);
                OrtSession.Result result =
                        session.run(Map.of("input_ids", tokens, "attention_mask", mask, "token_type_ids", types))) {
            FloatBuffer states = ((OnnxTensor) result.get(0)).getFloatBuffer();
            float[] sum = new float[DIMENSIONS];
            float[] token = new float[DIMENSIONS];
            while (states.hasRemaining()) {
                states.get(token);
                Vectors.add(sum, 1, token);
            }
            return Vectors.unit(sum);
        } catch (OrtException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private OnnxTensor row(long[] values) throws OrtException {
        return OnnxTensor.createTensor(runtime, new long[][] {values});
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }
}
