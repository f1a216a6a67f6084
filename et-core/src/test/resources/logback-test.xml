<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level [%thread] %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <!-- The tests reload hundreds of times. -->
  <logger name="et.reload" level="WARN"/>
  <root level="DEBUG">
    <appender-ref ref="console"/>
  </root>
</configuration>
