package lockstep.broker;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerPluginSupport;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.Connection;
import org.apache.activemq.broker.ConnectionContext;
import org.apache.activemq.broker.ProducerBrokerExchange;
import org.apache.activemq.broker.region.Subscription;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.broker.region.policy.VMPendingQueueMessageStoragePolicy;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ConsumerInfo;
import org.apache.activemq.command.Message;
import org.apache.activemq.command.MessageDispatch;
import org.apache.activemq.command.MessagePull;
import org.apache.activemq.command.ProducerId;
import org.apache.activemq.command.ProducerInfo;
import org.apache.activemq.command.Response;
import org.apache.activemq.state.ProducerState;

/** ActiveMQ, with the queues of one case at a time. No other program puts a message, so no consumer is left to wait. */
public final class Broker extends BrokerPluginSupport {
    static final String THREAD = "lockstep-broker";
    static final ProducerId PRODUCER = new ProducerId("ID:lockstep:1:1");
    /** Each call waits for the broker, so that nothing is under way when the port ends. The port's clock stands still. */
    private static final String OPTIONS = "?jms.prefetchPolicy.all=0&jms.alwaysSyncSend=true&jms.sendAcksAsync=false"
            + "&jms.watchTopicAdvisories=false&jms.redeliveryPolicy.initialRedeliveryDelay=0"
            + "&jms.redeliveryPolicy.redeliveryDelay=0&jms.redeliveryPolicy.maximumRedeliveries=-1"
            + "&jms.alwaysSessionAsync=false&wireFormat.maxInactivityDuration=0&daemon=true";
    /** A port that has asked this often in a row for nothing is a listener, and has no more work. */
    private static final int IDLE_PULLS = 500;
    private static final long NO_WAIT = -1;
    private static final long THREAD_END_MS = 200;
    private static Broker running;

    private final BrokerService service = new BrokerService();
    private final AtomicInteger emptyPulls = new AtomicInteger();
    private final String url;
    private volatile List<QueueFile> files = List.of();
    private volatile Runnable exit;

    private Broker() throws Exception {
        PolicyEntry policy = new PolicyEntry();
        policy.setMaxBrowsePageSize(Integer.MAX_VALUE);
        policy.setProducerFlowControl(false);
        policy.setEnableAudit(false);
        policy.setExpireMessagesPeriod(0);
        policy.setPendingQueuePolicy(new VMPendingQueueMessageStoragePolicy());
        PolicyMap policies = new PolicyMap();
        policies.setDefaultEntry(policy);
        service.setDestinationPolicy(policies);
        service.setPersistent(false);
        service.setUseJmx(false);
        service.setAdvisorySupport(false);
        service.setUseShutdownHook(false);
        service.setPlugins(new BrokerPlugin[] {this});
        var connector = service.addConnector("tcp://127.0.0.1:0?transport.daemon=true");
        service.start();
        url = "tcp://127.0.0.1:" + connector.getServer().getSocketAddress().getPort() + OPTIONS;
        Thread marker = new Thread(() -> {
            while (true) {
                LockSupport.park();
            }
        }, THREAD);
        marker.setDaemon(true);
        marker.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::finish));
    }

    /** Fills the queues, and returns the address of the broker. */
    public static String begin(String queues, Map<String, String> environment, Runnable exit) throws Exception {
        if (running == null) {
            running = new Broker();
        }
        List<QueueFile> files = new ArrayList<>();
        for (String description : queues.split(" ")) {
            files.add(new QueueFile(description, environment));
        }
        running.fill(files);
        running.exit = exit;
        // In a JVM that runs many cases, no shutdown hook runs at the end of one.
        System.getProperties().put("lockstep.before-end", (Runnable) running::finish);
        return running.url;
    }

    private void fill(List<QueueFile> given) throws Exception {
        ActiveMQQueue replyTo = given.stream().filter(file -> file.takesReplies).map(file -> file.queue).findAny().orElse(null);
        ProducerBrokerExchange exchange = new ProducerBrokerExchange();
        exchange.setConnectionContext(service.getAdminConnectionContext());
        exchange.setProducerState(new ProducerState(new ProducerInfo(PRODUCER)));
        exchange.setMutable(true);
        for (QueueFile file : given) {
            for (Message message : file.read(replyTo)) {
                service.getBroker().send(exchange, message);
            }
        }
        emptyPulls.set(0);
        files = given;
    }

    /** What the port has not committed is rolled back as its connections end. */
    private synchronized void finish() {
        try {
            for (Connection client : getClients()) {
                client.stop();
            }
            for (QueueFile file : files) {
                file.write(service.getDestination(file.queue).browse());
            }
            files = List.of();
            for (ActiveMQDestination destination : getDestinations()) {
                service.removeDestination(destination);
            }
            // A thread of the client's that has yet to end would cost the next case a new JVM.
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (!thread.isDaemon() && thread.getName().startsWith("ActiveMQ")) {
                    thread.join(THREAD_END_MS);
                }
            }
        } catch (Exception error) {
            error.printStackTrace();
            Runtime.getRuntime().halt(70);
        }
    }

    private void refuseIfFaulty(ActiveMQDestination destination, boolean puts) {
        for (QueueFile file : files) {
            if (file.queue.equals(destination) && (file.isMissing || (puts && file.isFull))) {
                throw new SecurityException(destination + (file.isMissing ? " is not defined" : " is full"));
            }
        }
    }

    @Override
    public Subscription addConsumer(ConnectionContext context, ConsumerInfo consumer) throws Exception {
        refuseIfFaulty(consumer.getDestination(), false);
        return super.addConsumer(context, consumer);
    }

    @Override
    public void send(ProducerBrokerExchange exchange, Message message) throws Exception {
        refuseIfFaulty(message.getDestination(), true);
        emptyPulls.set(0);
        super.send(exchange, message);
    }

    @Override
    public Response messagePull(ConnectionContext context, MessagePull pull) throws Exception {
        var counts = service.getDestination(pull.getDestination()).getDestinationStatistics();
        boolean isEmpty = counts.getMessages().getCount() <= counts.getInflight().getCount();
        if (pull.getTimeout() != 0) {
            pull.setTimeout(NO_WAIT);
        }
        // A wait with no limit is the end of the case, as it is for the COBOL.
        if ((isEmpty && pull.getTimeout() == 0) || emptyPulls.incrementAndGet() == IDLE_PULLS) {
            new Thread(exit).start();
            return null;
        }
        return super.messagePull(context, pull);
    }

    @Override
    public void preProcessDispatch(MessageDispatch dispatch) {
        if (dispatch.getMessage() != null) {
            emptyPulls.set(0);
        }
        super.preProcessDispatch(dispatch);
    }
}
