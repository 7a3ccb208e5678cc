package org.tidewatch.runtime.pipeline;

import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.SignalUpdate;

/** Writes records to a data set's signals topic beside the job, for detection and the store. */
public final class SignalsPublisher implements Consumer<SignalUpdate>, AutoCloseable {
    private final String topic;
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicLong nextOffset = new AtomicLong();
    private volatile @Nullable Exception failure;

    public SignalsPublisher(KafkaAccess kafka, DataSet dataSet) {
        var bytes = new ByteArraySerializer();
        topic = dataSet.signalsTopic();
        producer = new KafkaProducer<>(kafka.with(Map.of()), bytes, bytes);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps the outcome.
    public void accept(SignalUpdate update) {
        requireNoFailure();
        producer.send(new ProducerRecord<>(topic, 0, null, Records.write(update)), (receipt, fault) -> {
            if (fault == null) {
                nextOffset.accumulateAndGet(receipt.offset() + 1, Math::max);
            } else {
                failure = fault;
            }
        });
    }

    /** Returns the offset after the last record, once Kafka holds them all. */
    public long finish() {
        try {
            producer.flush();
        } catch (InterruptException e) {
            throw new CancellationException();
        }
        requireNoFailure();
        return nextOffset.get();
    }

    @Override
    public void close() {
        producer.close();
    }

    private void requireNoFailure() {
        Exception fault = failure;
        if (fault != null) {
            throw new TidewatchException("Kafka did not take a record for " + topic + ": " + fault.getMessage(), fault);
        }
    }
}
