# On Debian: apt-get install libjetty9-java libspring-jdbc-java libspring-web-servlet-java libspring-aop-java
#            libspring-expression-java libjackson2-databind-java
database:
  schema: [sql/stock.sql]
target:
  sources: [java]
  classpath:
    - /usr/share/java/jetty9-http.jar
    - /usr/share/java/jetty9-io.jar
    - /usr/share/java/jetty9-security.jar
    - /usr/share/java/jetty9-server.jar
    - /usr/share/java/jetty9-servlet.jar
    - /usr/share/java/jetty9-util.jar
    - /usr/share/java/servlet-api.jar
    - /usr/share/java/spring3-*-3.x.jar
    - /usr/share/java/commons-logging.jar
    - /usr/share/java/jackson-annotations.jar
    - /usr/share/java/jackson-core.jar
    - /usr/share/java/jackson-databind.jar
  locale: en-US
  zone: UTC
programs:
  RESERVE: # a batch that a request starts
    target:
      main: orders.OrderService
      http:
        path: /reservations
        body: { orders: "{file:ORDERS}", outcomes: "{file:OUTCOMES}" }
      files:
        STOCK: { table: stock }
  POSTAGE: # a subprogram as an endpoint
    target:
      main: orders.OrderService
      http:
        method: GET
        path: /postage/{PC-GRAMS}
        query: { express: "{PC-EXPRESS}" }
        values: { PC-EXPRESS: { true: Y, false: N } }
        statuses: { 422: 8 }
    fields:
      PC-EXPRESS: { values: [Y, N] }
