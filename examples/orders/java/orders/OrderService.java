package orders;

import java.net.InetSocketAddress;
import java.util.List;
import javax.sql.DataSource;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.http.converter.json.MappingJackson2HttpMessageConverter;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.web.context.support.GenericWebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Starts Spring MVC in Jetty. Spring Boot would do all of this by itself. */
public final class OrderService {
    private OrderService() {}

    public static void main(String[] arguments) throws Exception {
        String url = System.getenv().getOrDefault("SPRING_DATASOURCE_URL", "jdbc:postgresql:orders");
        DataSource database = new DriverManagerDataSource(url);

        GenericWebApplicationContext context = new GenericWebApplicationContext();
        context.getBeanFactory().registerSingleton("reservations", new ReservationController(database));
        context.getBeanFactory().registerSingleton("postage", new PostageController());
        context.registerBeanDefinition("mapping", new RootBeanDefinition(RequestMappingHandlerMapping.class));
        RootBeanDefinition adapter = new RootBeanDefinition(RequestMappingHandlerAdapter.class);
        adapter.getPropertyValues().add("messageConverters", List.of(new MappingJackson2HttpMessageConverter()));
        context.registerBeanDefinition("adapter", adapter);

        ServletHolder dispatcher = new ServletHolder(new DispatcherServlet(context));
        dispatcher.setInitOrder(0);
        ServletContextHandler handler = new ServletContextHandler();
        handler.addServlet(dispatcher, "/");

        Server server = new Server(new InetSocketAddress("127.0.0.1", Integer.parseInt(System.getenv("PORT"))));
        server.setHandler(handler);
        server.start();
    }
}
