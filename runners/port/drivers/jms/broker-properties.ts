import type { TargetConfig } from '../../../../contracts/config.js';
import type { DataFile } from '../../../../contracts/program-model.js';
import type { RecordStyle } from '../../../../records/style.js';
import { conventionsOf } from '../../../../resources/kinds.js';
import { javaCharset } from '../method/describe-item.js';

export const JARS = [
  'activemq-broker',
  'activemq-client',
  'geronimo-jms_1.1_spec',
  'geronimo-j2ee-management-1.1-spec',
  'hawtbuf',
  'slf4j-api',
].map((name) => `/usr/share/java/${name}.jar`);

/** As broker-driver/WithBroker.java and QueueFile.java read them. */
export function brokerProperties(target: TargetConfig, files: readonly DataFile[], legacy: RecordStyle): string[][] {
  if (!target.jms) return [];
  const queues = files.flatMap((file) => {
    const charset = target.jms === 'text' ? javaCharset(conventionsOf(file, target, legacy).target.encoding) : 'bytes';
    return file.queue ? [[file.queue.name, file.dd, file.input, file.queue.naming, charset].join(',')] : [];
  });
  const properties = { main: target.main ?? '', libraries: JARS.join(' '), queues: queues.join(' ') };
  return Object.entries(properties).map(([name, value]) => [`lockstep.broker.${name}`, value]);
}
