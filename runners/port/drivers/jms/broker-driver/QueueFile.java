package lockstep.broker;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.activemq.command.ActiveMQBytesMessage;
import org.apache.activemq.command.ActiveMQMessage;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTextMessage;
import org.apache.activemq.command.Message;
import org.apache.activemq.command.MessageId;
import org.apache.activemq.util.ByteSequence;

/** The file of one queue. A record has a descriptor word, the message's id and correlation id, and its body. */
final class QueueFile {
    private static final int WORD_SIZE = 4;
    private static final int ID_SIZE = 24;
    private static final int HEADER_SIZE = WORD_SIZE + 2 * ID_SIZE;
    private static long count;

    final ActiveMQQueue queue;
    final boolean takesReplies;
    /** The faults of a case: a queue that is not there, and one that is full. */
    final boolean isMissing;
    final boolean isFull;
    private final Path path;
    private final boolean isInput;
    /** Null if bodies are bytes. */
    private final Charset charset;

    QueueFile(String description, Map<String, String> environment) {
        String[] parts = description.split(",");
        queue = new ActiveMQQueue(parts[0]);
        path = Path.of(environment.get("DD_" + parts[1]));
        isInput = Boolean.parseBoolean(parts[2]);
        takesReplies = parts[3].equals("reply-to");
        charset = parts[4].equals("bytes") ? null : Charset.forName(parts[4]);
        isMissing = isInput && !Files.exists(path);
        isFull = Files.isSymbolicLink(path);
    }

    /** As IBM's JMS provider spells an id. */
    private static String spelt(byte[] id) {
        return String.format("ID:%048x", new BigInteger(1, id));
    }

    private static byte[] idOf(String text) {
        if (text == null || !text.matches("ID:\\p{XDigit}{48}")) {
            return Arrays.copyOf(text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8), ID_SIZE);
        }
        return Arrays.copyOfRange(new BigInteger("01" + text.substring(3), 16).toByteArray(), 1, 1 + ID_SIZE);
    }

    private ActiveMQMessage withBody(byte[] body) throws Exception {
        if (charset == null) {
            ActiveMQMessage message = new ActiveMQBytesMessage();
            message.setContent(new ByteSequence(body));
            return message;
        }
        ActiveMQTextMessage message = new ActiveMQTextMessage();
        message.setText(new String(body, charset));
        return message;
    }

    List<Message> read(ActiveMQQueue replyTo) throws Exception {
        List<Message> messages = new ArrayList<>();
        ByteBuffer rest = ByteBuffer.wrap(isInput && !isMissing ? Files.readAllBytes(path) : new byte[0]);
        while (rest.hasRemaining()) {
            byte[][] parts = {new byte[ID_SIZE], new byte[ID_SIZE], new byte[(rest.getInt() >>> 16) - HEADER_SIZE]};
            rest.get(parts[0]).get(parts[1]).get(parts[2]);
            ActiveMQMessage message = withBody(parts[2]);
            message.setMessageId(new MessageId(Broker.PRODUCER, ++count));
            message.getMessageId().setTextView(spelt(parts[0]));
            message.setCorrelationId(Arrays.equals(parts[1], new byte[ID_SIZE]) ? null : spelt(parts[1]));
            message.setProducerId(Broker.PRODUCER);
            message.setDestination(queue);
            message.setReplyTo(replyTo);
            messages.add(message);
        }
        return messages;
    }

    private byte[] bodyOf(Message message) throws Exception {
        if (message instanceof ActiveMQTextMessage) {
            String text = ((ActiveMQTextMessage) message).getText();
            return text == null ? new byte[0] : text.getBytes(charset == null ? StandardCharsets.UTF_8 : charset);
        }
        ByteSequence content = message.getContent();
        return content == null ? new byte[0] : Arrays.copyOfRange(content.data, content.offset, content.offset + content.length);
    }

    void write(Message[] messages) throws Exception {
        if (isMissing || isFull) {
            return;
        }
        ByteArrayOutputStream records = new ByteArrayOutputStream();
        for (Message message : messages) {
            byte[] body = bodyOf(message);
            ByteBuffer record = ByteBuffer.allocate(HEADER_SIZE + body.length).putInt(HEADER_SIZE + body.length << 16);
            record.put(idOf(message.getMessageId().toString())).put(idOf(message.getCorrelationId())).put(body);
            records.write(record.array());
        }
        Files.write(path, records.toByteArray());
    }
}
