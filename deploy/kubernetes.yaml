# Stateless replicas on a Postgres and a bucket that you provide. See docs/start/install.md for the Secret.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: lakeward
spec:
  replicas: 2
  selector:
    matchLabels: { app: lakeward }
  template:
    metadata:
      labels: { app: lakeward }
    spec:
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: lakeward
          image: lakeward:0.1.0
          args: ["serve", "--drain-seconds", "5"]
          envFrom:
            - secretRef: { name: lakeward }
          ports:
            - { name: http, containerPort: 8181 }
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            timeoutSeconds: 10
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/lakeward }
      volumes:
        - { name: data, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: lakeward
spec:
  selector: { app: lakeward }
  ports:
    - { name: http, port: 8181, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lakeward
spec:
  minAvailable: 1
  selector:
    matchLabels: { app: lakeward }
